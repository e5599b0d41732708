# The user's own analysis: what R's packages need to follow options that they do not have.

# The reflection that turns the roots of the weights into a constant column. Applied twice, it changes nothing.
reflected <- function(values, weights) {
  normal <- sqrt(weights / sum(weights)) + sqrt(1 / length(weights))
  values - normal %*% crossprod(normal, values) * (2 / sum(normal^2))
}

# lars, elasticnet and pls take no weights. These rows have the means and the sums of products that the given rows
# have under the weights, and there are as many of them. So a plain fit to them is the weighted fit.
as_unweighted <- function(values, weights, intercept) {
  if (!intercept) return(sqrt(weights) * values)
  columns <- cbind(values)
  spread <- weighted_spread(columns, weights)
  moved <- sweep(reflected(sqrt(weights) * sweep(columns, 2, spread$means), weights), 2, spread$means, "+")
  varies <- spread$lengths > 0
  columns[, varies] <- moved[, varies]
  if (is.matrix(values)) columns else as.numeric(columns)
}

# Call `work`, which takes no weights.
with_weights <- function(work, X, y, weights, intercept, ...) {
  rows <- lapply(list(X = X, y = y), as_unweighted, weights, intercept)
  get(work)(X = rows$X, y = rows$y, intercept = intercept, ...)
}

# A path that ends early, at `max_steps` or where its norm reaches t.
lars_start <- function(X, y, type, normalize, intercept, new_rows, max_steps = most_steps(X), t = Inf, ...) {
  fit <- lars_fit(X, y, type, max_steps, normalize = normalize, intercept = intercept)
  beta <- as_rows(fit$beta, ncol(X))
  from_slopes(until_norm(beta, column_scales(X, normalize, intercept), t), X, y, intercept, new_rows)
}

elasticnet_start <- function(X, y, l2, normalize, intercept, new_rows, max_steps = 100 * ncol(X), t = Inf, ...) {
  beta <- elasticnet_beta(X, y, l2, normalize, intercept, max.steps = max_steps)
  from_slopes(until_norm(beta, column_scales(X, normalize, intercept), t), X, y, intercept, new_rows)
}

# The knots before the norm first reaches t, and the point at which it does.
until_norm <- function(beta, scales, t) {
  past <- match(TRUE, abs(beta) %*% scales >= t)
  if (is.na(past)) return(beta)
  if (past == 1) return(beta[1, , drop = FALSE])
  at <- function(share) (1 - share) * beta[past - 1, ] + share * beta[past, ]
  excess <- function(share) sum(abs(at(share)) * scales) - t
  share <- if (excess(1) <= 0) 1 else uniroot(excess, c(0, 1), tol = .Machine$double.xmin)$root
  rbind(beta[seq_len(past - 1), , drop = FALSE], at(share))
}

# For rows of coefficients, what `described` gives.
from_slopes <- function(beta, X, y, intercept, new_rows) {
  intercepts <- intercept * (mean(y) - as.numeric(beta %*% colMeans(X)))
  described(rbind(intercepts, t(beta)), X, y, rep(1, nrow(X)), new_rows, intercept)
}

# The whole path, and its coefficients at each s. A path that ends before s gives its end.
lars_points <- function(X, y, type, normalize, intercept, s, mode, ...) {
  fit <- lars_fit(X, y, type, normalize = normalize, intercept = intercept)
  at <- switch(mode,
    step = coef(fit, s = pmin(s + 1, nrow(fit$beta)), mode = "step"),  # R counts the empty model as step 1
    norm = coef(fit, s = pmin(s / last_norm(fit), 1), mode = "fraction"),  # by rounding, R may refuse the last norm
    coef(fit, s = s, mode = mode)
  )
  list(beta = as_rows(fit$beta, ncol(X)), coef = as_rows(at, ncol(X)))
}

# With scale = TRUE, pls divides by the standard deviation even if it does not centre. larsref then takes the spread
# around 0, so pls is given the divisors.
pls_scale <- function(X, normalize, intercept) {
  if (normalize && !intercept) column_scales(X, TRUE, FALSE) / sqrt(nrow(X) - 1) else normalize
}

# With weights of mean 1, pls scales the columns as larsref does.
pls_analysis <- function(X, y, type, ncomp, normalize, intercept, new_rows, weights = NULL, ...) {
  if (is.null(weights)) {
    return(pls_components(X, y, type, ncomp, pls_scale(X, normalize, intercept), new_rows, intercept = intercept))
  }
  shares <- weights / mean(weights)
  fit <- with_weights("pls_analysis", X, y, shares, intercept,
                      type = type, ncomp = ncomp, normalize = normalize, new_rows = new_rows)
  fit$scores <- (if (intercept) reflected(fit$scores, shares) else fit$scores) / sqrt(shares)
  fit$rss <- fit$rss * mean(weights)
  fit
}
