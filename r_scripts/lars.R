# Results of the lars package, as plain vectors and matrices.

# The default of 8 steps a variable can end a path early, and ?lars says to raise it.
most_steps <- function(X) 100 * min(dim(X))

lars_fit <- function(X, y, type, max_steps = most_steps(X), ...) {
  lars::lars(X, y, type = type, max.steps = max_steps, use.Gram = ncol(X) <= max(500, nrow(X)), ...)
}

as_rows <- function(beta, p) matrix(as.numeric(beta), ncol = p)

last_norm <- function(fit) sum(abs(fit$beta[nrow(fit$beta), ] * attr(fit$beta, "scaled:scale")))

lars_beta <- function(X, y, type, normalize, intercept, ...) {
  as_rows(lars_fit(X, y, type, normalize = normalize, intercept = intercept, ...)$beta, ncol(X))
}

# Its quantities have the names that they have in larsref.
lars_path <- function(X, y, type, normalize, new_rows, sigma2, intercept = TRUE, ...) {
  fit <- lars_fit(X, y, type, normalize = normalize, intercept = intercept)
  list(
    beta = as_rows(fit$beta, ncol(X)),
    action_step = rep(seq_along(fit$actions), lengths(fit$actions)),
    action = as.numeric(unlist(fit$actions)),
    intercept = as.numeric(predict(fit, matrix(0, 1, ncol(X)))$fit),
    lambda_ = c(fit$lambda, 0)[seq_len(nrow(fit$beta))], rss = fit$RSS, r2 = fit$R2, df = fit$df, cp = as.numeric(fit$Cp),
    entry = fit$entry, arc_length = fit$arc.length,
    summary_cp = as.numeric(summary(fit, sigma2 = sigma2)$Cp),
    predictions = matrix(predict(fit, new_rows)$fit, nrow(new_rows))
  )
}

# Coefficients and predictions at points between the knots, in each mode.
lars_modes <- function(X, y, type, normalize, new_rows, intercept = TRUE) {
  fit <- lars_fit(X, y, type, normalize = normalize, intercept = intercept)
  shares <- c(0.02, 0.11, 0.29, 0.47, 0.73, 0.97)
  grids <- list(
    step = 1 + shares * (nrow(fit$beta) - 1),
    fraction = shares,
    norm = shares * last_norm(fit),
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

seeded_folds <- function(n, K) {
  set.seed(1)
  lars::cv.folds(n, K)
}

# cv.lars takes no folds, so the same seed draws them twice.
lars_cv <- function(X, y, type, K, mode, index) {
  folds <- seeded_folds(length(y), K)
  set.seed(1)
  result <- lars::cv.lars(
    X, y, K = K, index = index, mode = mode, type = type, plot.it = FALSE,
    max.steps = most_steps(X), use.Gram = ncol(X) <= max(500, nrow(X))
  )
  labels <- numeric(length(y))
  labels[unlist(folds)] <- rep(seq_along(folds), lengths(folds))
  list(labels = labels, error = result$cv, se = result$cv.error)
}

# The order of the rows in which the seeded folds are those that `labels` names. Their sizes must be the same.
in_fold_order <- function(labels) {
  rows <- integer(length(labels))
  rows[unlist(seeded_folds(length(labels), max(labels)))] <- order(labels)
  rows
}

lars_cv_in_folds <- function(X, y, type, labels, mode, index) {
  rows <- in_fold_order(labels)
  lars_cv(X[rows, , drop = FALSE], y[rows], type, max(labels), mode, index)[c("error", "se")]
}

# The very path that lars_cv_in_folds fits when this fold is held out.
lars_fold_beta <- function(X, y, type, labels, fold) {
  rows <- in_fold_order(labels)
  rows <- rows[labels[rows] != fold]
  lars_beta(X[rows, , drop = FALSE], y[rows], type, normalize = TRUE, intercept = TRUE)
}
