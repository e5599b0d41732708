# Results of the pls package, as plain vectors and matrices. `algorithm` is mvr's method; "svdpc" is PCR.

pls_fit <- function(X, y, algorithm, ncomp, ...) {
  pls::mvr(y ~ X, ncomp = ncomp, data = list(X = X, y = y), method = algorithm, ...)
}

# From pls's array of values × responses × components to larsref's order, in which one response has no axis.
response_last <- function(values, axes) {
  values <- aperm(values, c(axes, 2))
  array(as.numeric(values), if (dim(values)[3] == 1) dim(values)[1:2] else dim(values))
}

# A row for each number of components. With scale = TRUE, pls gives coefficients per scaled column.
component_rows <- function(fit, from_empty_model = FALSE) {
  beta <- if (is.null(fit$scale)) fit$coefficients else fit$coefficients / fit$scale
  if (from_empty_model) beta <- array(c(0 * beta[, , 1], beta), dim(beta) + c(0, 0, 1))
  response_last(beta, c(3, 1))
}

pls_beta <- function(X, y, algorithm, ncomp, scale, center, ...) {
  component_rows(pls_fit(X, y, algorithm, ncomp, scale = scale, center = center, ...))
}

# A table of MSEP, RMSEP or R2, with a row for each model and, if there are several, a column for each response.
by_model <- function(statistic) {
  values <- t(matrix(statistic$val, nrow = dim(statistic$val)[2]))
  if (ncol(values) == 1) as.numeric(values) else values
}

# Its quantities have the names that they have in larsref. Those with a row for each model start at the empty one.
pls_components <- function(X, y, type, ncomp, normalize, new_rows, intercept = TRUE, ...) {
  fit <- precise_fit(X, y, type, ncomp, scale = normalize, center = intercept)
  plain <- function(values) matrix(as.numeric(values), ncol = ncomp)
  # simpls gives its scores length 1, where the others give that to the weights.
  lengths <- if (type == "simpls") sqrt(colSums(fit$projection^2)) else rep(1, ncomp)
  times <- function(values, factors) sweep(plain(values), 2, factors, "*")
  weights <- times(if (is.null(fit$loading.weights)) fit$projection else fit$loading.weights, 1 / lengths)
  at_zero <- matrix(predict(fit, matrix(0, 1, ncol(X))), nrow = ncomp, byrow = TRUE)
  list(
    beta = component_rows(fit, from_empty_model = TRUE),
    intercept = drop(rbind(fit$Ymeans, at_zero)),
    rss = nrow(X) * by_model(pls::MSEP(fit, estimate = "train")),
    r2 = by_model(pls::R2(fit, estimate = "train")),
    weights = weights,
    projection = times(fit$projection, 1 / lengths),
    scores = times(fit$scores, 1 / lengths),
    loadings = times(fit$loadings, lengths),
    y_loadings = if (NCOL(y) == 1) as.numeric(fit$Yloadings) * lengths else times(fit$Yloadings, lengths),
    explained_variance = as.numeric(pls::explvar(fit)) / 100,
    vip = vip_by_count(weights, colSums(fit$scores^2) * colSums(fit$Yloadings^2)),
    predictions = response_last(predict(fit, new_rows), c(1, 3)),
    new_scores = times(predict(fit, new_rows, type = "scores"), 1 / lengths)
  )
}

# With the options that the help pages give for accuracy. By default, oscorespls stops iterating at half the digits
# if there are several responses, and simpls lets its scores drift from orthogonal.
precise_fit <- function(X, y, algorithm, ...) {
  switch(algorithm,
    oscorespls = pls_fit(X, y, algorithm, tol = 1e-13, maxit = 1e4, ...),
    simpls = pls_fit(X, y, algorithm, orthScores = TRUE, ...),
    pls_fit(X, y, algorithm, ...)
  )
}

# pls has no VIP, so it is made of the parts of the fit. Column m is that of the first m components.
vip_by_count <- function(weights, explained) {
  so_far <- explained * upper.tri(diag(length(explained)), diag = TRUE)
  sqrt(nrow(weights) * weights^2 %*% proportions(so_far, 2))
}

# A scaled fit has its jackknife per scaled column. `training_error` is one of the terms of adjCV.
pls_cv <- function(X, y, algorithm, ncomp, scale, labels) {
  segments <- split(seq_along(labels), labels)
  fit <- precise_fit(X, y, algorithm, ncomp, scale = scale, validation = "CV", segments = segments, jackknife = TRUE)
  mean_square <- function(estimate) by_model(pls::MSEP(fit, estimate = estimate, intercept = FALSE))
  result <- list(
    rmsep = sqrt(mean_square("CV")),
    adjusted_rmsep = sqrt(mean_square("adjCV")),
    training_error = mean_square("train")
  )
  jackknife <- response_last(sqrt(pls::var.jack(fit, ncomp = seq_len(ncomp))), c(3, 1))
  result[[if (scale) "scaled_jackknife_se" else "jackknife_se"]] <- jackknife
  result
}

# The very fit that pls_cv makes when this fold is held out. A plain fit to the other rows may round otherwise.
pls_fold_beta <- function(X, y, algorithm, ncomp, scale, labels, fold) {
  segments <- list(which(labels == fold))
  fit <- precise_fit(X, y, algorithm, ncomp, scale = scale, validation = "CV", segments = segments, jackknife = TRUE)
  in_fold <- list(
    coefficients = array(fit$validation$coefficients, dim(fit$coefficients)),
    scale = if (scale) apply(X[labels != fold, , drop = FALSE], 2, sd)
  )
  component_rows(in_fold, from_empty_model = TRUE)
}
