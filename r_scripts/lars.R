# Results of the lars package, as plain vectors and matrices.

# The default of 8 steps a variable can end a path early, and ?lars says to raise it.
most_steps <- function(X) 100 * min(dim(X))

lars_fit <- function(X, y, type, ...) {
  lars::lars(X, y, type = type, max.steps = most_steps(X), use.Gram = ncol(X) <= max(500, nrow(X)), ...)
}

as_rows <- function(beta, p) matrix(as.numeric(beta), ncol = p)

lars_beta <- function(X, y, type, normalize, intercept) {
  as_rows(lars_fit(X, y, type, normalize = normalize, intercept = intercept)$beta, ncol(X))
}

lars_path <- function(X, y, type, normalize, new_rows, sigma2) {
  fit <- lars_fit(X, y, type, normalize = normalize)
  list(
    beta = as_rows(fit$beta, ncol(X)),
    action_step = rep(seq_along(fit$actions), lengths(fit$actions)),
    action = as.numeric(unlist(fit$actions)),
    lambda = fit$lambda, rss = fit$RSS, r2 = fit$R2, df = fit$df, cp = as.numeric(fit$Cp),
    entry = fit$entry, arc_length = fit$arc.length,
    summary_cp = as.numeric(summary(fit, sigma2 = sigma2)$Cp),
    predictions = matrix(predict(fit, new_rows)$fit, nrow(new_rows))
  )
}

# Coefficients and predictions at points between the knots, in each mode.
lars_modes <- function(X, y, type, new_rows) {
  fit <- lars_fit(X, y, type)
  shares <- c(0.02, 0.11, 0.29, 0.47, 0.73, 0.97)
  grids <- list(
    step = 1 + shares * (nrow(fit$beta) - 1),
    fraction = shares,
    norm = shares * sum(abs(fit$beta[nrow(fit$beta), ] * attr(fit$beta, "scaled:scale"))),
    lambda = shares^2 * fit$lambda[1]
  )
  sapply(names(grids), simplify = FALSE, function(mode) {
    s <- grids[[mode]]
    list(
      s = s,
      coef = as_rows(coef(fit, s = s, mode = mode), ncol(X)),
      predictions = matrix(predict(fit, new_rows, s = s, mode = mode)$fit, nrow(new_rows))
    )
  })
}

# cv.lars takes no folds, so the same seed draws them twice.
lars_cv <- function(X, y, type, K, mode, index) {
  set.seed(1)
  folds <- lars::cv.folds(length(y), K)
  set.seed(1)
  result <- lars::cv.lars(
    X, y, K = K, index = index, mode = mode, type = type, plot.it = FALSE,
    max.steps = most_steps(X), use.Gram = ncol(X) <= max(500, nrow(X))
  )
  labels <- numeric(length(y))
  labels[unlist(folds)] <- rep(seq_along(folds), lengths(folds))
  list(labels = labels, error = result$cv, se = result$cv.error)
}
