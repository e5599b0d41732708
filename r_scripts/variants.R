# The report's calls of glmnet and elasticnet.

elasticnet_path <- function(X, y, l2, normalize, ...) {
  list(beta = elasticnet_beta(X, y, l2, normalize, intercept = TRUE))
}

glmnet_points <- function(X, y, lambdas, normalize, intercept, positive, l2, weights = rep(1, nrow(X)),
                          penalty_factor = rep(1, ncol(X)), ...) {
  spread <- weighted_spread(X, weights, intercept)
  lengths <- ifelse(spread$lengths > 0, column_scales(X, normalize, intercept, weights), Inf)
  X <- scale(X, spread$means, lengths)
  y <- y - intercept * weighted.mean(y, weights)
  # glmnet leaves out a constant column, even with no intercept. A row of zeros makes it vary, and changes no fit.
  if (!intercept) {
    X <- rbind(X, 0)
    y <- c(y, 0)
    weights <- c(weights, 1)
  }
  # glmnet would apply the factors to the ridge term too, so that term becomes rows of data instead.
  if (l2 > 0 && any(penalty_factor != 1)) {
    X <- rbind(X, diag(sqrt(l2), ncol(X)))
    y <- c(y, rep(0, ncol(X)))
    weights <- c(weights, rep(1, ncol(X)))
    l2 <- 0
  }
  beta <- glmnet_beta(X, y, lambdas, positive, weights, l2, penalty_factor)
  if (nrow(beta) < length(lambdas)) stop("glmnet did not converge at every lambda")
  list(beta = sweep(beta, 2, lengths, "/"))
}
