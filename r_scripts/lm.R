# What R's own least squares says of ridge regression, the hybrid and the noise. Its quantities have the names that
# they have in larsref.

# By default lm drops a column that is within 1e-7 of the others, though the data may well fix its coefficient.
RANK_TOLERANCE <- 1e-11

# The means of the columns and the roots of their sums of squares, under the weights. With no intercept the means are 0.
weighted_spread <- function(X, weights, intercept = TRUE) {
  means <- intercept * colSums(weights * X) / sum(weights)
  varies <- !intercept | apply(X[weights > 0, , drop = FALSE], 2, function(x) any(x != x[1]))
  list(means = means, lengths = varies * sqrt(colSums(weights * sweep(X, 2, means)^2)))
}

# What a path divides its columns by.
column_scales <- function(X, normalize, intercept, weights = rep(1, nrow(X))) {
  lengths <- weighted_spread(X, weights, intercept)$lengths
  ifelse(normalize & lengths > 0, lengths, 1)
}

# `coefficients` has a column for each model, with the intercept first.
described <- function(coefficients, X, y, weights, new_rows, intercept) {
  rss <- colSums(weights * (y - cbind(1, X) %*% coefficients)^2)
  list(
    beta = t(coefficients[-1, , drop = FALSE]),
    intercept = coefficients[1, ],
    rss = rss,
    r2 = 1 - rss / weighted_spread(cbind(y), weights, intercept)$lengths^2,
    predictions = cbind(1, new_rows) %*% coefficients
  )
}

# Ridge's coefficients lie in the span of the rows. In a basis of that span, the columns are few and independent.
row_basis <- function(Z) {
  parts <- svd(Z, nu = 0)
  rank <- max(sum(parts$d > .Machine$double.eps * max(dim(Z)) * parts$d[1]), 1)
  if (rank < ncol(Z)) parts$v[, seq_len(rank), drop = FALSE] else diag(rank)
}

# Ridge is least squares with one more row for each variable, which asks its scaled coefficient to be 0.
lm_ridge <- function(X, y, lambdas, normalize, intercept, new_rows, weights = rep(1, nrow(X)), ...) {
  counted <- weights[weights > 0]
  spread <- weighted_spread(X, weights, intercept)
  deviations <- ifelse(normalize & spread$lengths > 0, spread$lengths / sqrt((length(counted) - 1) * mean(counted)), 1)
  Z <- scale(X, spread$means, deviations)
  basis <- row_basis(Z[weights > 0, , drop = FALSE])
  k <- ncol(basis)
  columns <- Z %*% basis
  fits <- lapply(lambdas, function(lambda) {
    # An infinite lambda leaves the data no say in the coefficients.
    design <- if (is.finite(lambda)) rbind(columns, diag(sqrt(lambda), k)) else rbind(0 * columns, diag(k))
    if (intercept) design <- cbind(rep(1:0, c(nrow(Z), k)), design)
    lm(c(y, rep(0, k)) ~ design - 1, weights = c(weights, rep(1, k)), tol = RANK_TOLERANCE)
  })
  coefficients <- sapply(fits, function(fit) {
    beta <- as.numeric(basis %*% tail(coef(fit), k)) / deviations
    c(intercept * (coef(fit)[[1]] - sum(spread$means * beta)), beta)
  })
  df <- sapply(fits, function(fit) sum(head(hatvalues(fit), length(counted))))
  c(described(coefficients, X, y, weights, new_rows, intercept), list(df = df))
}

# Least squares on the active set of each step of lars.
lm_refits <- function(X, y, type, normalize, intercept, new_rows, max_steps = most_steps(X), ...) {
  changed <- function(active, action) setdiff(union(active, action[action > 0]), -action)
  path <- lars_fit(X, y, type, max_steps, normalize = normalize, intercept = intercept)
  actions <- head(path$actions, nrow(path$beta) - 1)
  sets <- lapply(0:length(actions), function(k) Reduce(changed, head(actions, k), integer()))
  coefficients <- sapply(sets, function(active) {
    columns <- c(if (intercept) 1, active + 1)
    fit <- lm.fit(cbind(1, X)[, columns, drop = FALSE], y, tol = RANK_TOLERANCE)
    replace(numeric(ncol(X) + 1), columns, coef(fit))
  })
  described(coefficients, X, y, rep(1, nrow(X)), new_rows, intercept)
}

# Least squares on all variables. Its AIC and BIC are at the variance RSS/n, and count that as a parameter.
lm_noise <- function(X, y, weights) {
  fit <- lm(y ~ X, weights = weights, tol = RANK_TOLERANCE)
  list(sigma2 = sigma(fit)^2, aic = AIC(fit), bic = BIC(fit), df = fit$rank)
}
