# Results of the pls package, as plain vectors and matrices. `algorithm` is mvr's method; "svdpc" is PCR.

pls_fit <- function(X, y, algorithm, ncomp, ...) {
  pls::mvr(y ~ X, ncomp = ncomp, data = list(X = X, y = y), method = algorithm, ...)
}

# A row for each number of components. With scale = TRUE, pls gives coefficients per scaled column.
component_rows <- function(fit) {
  beta <- matrix(fit$coefficients, ncol = fit$ncomp)
  t(if (is.null(fit$scale)) beta else beta / fit$scale)
}

pls_beta <- function(X, y, algorithm, ncomp, scale, center) {
  component_rows(pls_fit(X, y, algorithm, ncomp, scale = scale, center = center))
}

pls_components <- function(X, y, algorithm, ncomp, scale, new_rows) {
  fit <- pls_fit(X, y, algorithm, ncomp, scale = scale)
  plain <- function(values) matrix(as.numeric(values), ncol = ncomp)
  list(
    beta = component_rows(fit),
    scores = plain(fit$scores),
    loadings = plain(fit$loadings),
    weights = plain(if (algorithm == "svdpc") fit$loadings else fit$loading.weights),
    predictions = plain(predict(fit, new_rows)),
    new_scores = plain(predict(fit, new_rows, type = "scores")),
    explained_variance = as.numeric(pls::explvar(fit)) / 100,
    r2 = as.numeric(pls::R2(fit, estimate = "train")$val)
  )
}

pls_cv <- function(X, y, algorithm, ncomp, labels, leave_one_out, units) {
  segments <- split(seq_along(y), labels)
  rmsep <- function(fit) as.numeric(pls::RMSEP(fit, estimate = "CV", intercept = FALSE)$val)
  # The jackknife runs unscaled, since scaled coefficients would be in each segment's own units.
  # `units` brings the columns near to one size beforehand.
  unscaled <- pls_fit(sweep(X, 2, units, "/"), y, algorithm, ncomp, validation = "CV", segments = segments, jackknife = TRUE)
  c(
    list(
      rmsep = rmsep(pls_fit(X, y, algorithm, ncomp, scale = TRUE, validation = "CV", segments = segments)),
      jackknife_se = t(matrix(sqrt(pls::var.jack(unscaled, ncomp = seq_len(ncomp))), ncol = ncomp))
    ),
    if (leave_one_out) list(loo = rmsep(pls_fit(X, y, algorithm, ncomp, scale = TRUE, validation = "LOO")))
  )
}
