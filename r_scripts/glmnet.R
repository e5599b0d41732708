# The lasso at given, falling values of lambda = max|X'r|. glmnet divides its loss by n.

glmnet_beta <- function(X, y, lambdas, positive) {
  if (packageVersion("glmnet") < "5.0") stop("this needs glmnet 5.0 or later, not ", packageVersion("glmnet"))
  glmnet::glmnet.control(thresh = 1e-20, maxit = 1e7, fdev = 0, devmax = 1)
  on.exit(glmnet::glmnet.control(factory = TRUE))
  fit <- glmnet::glmnet(
    X, y, lambda = lambdas / nrow(X), standardize = FALSE, intercept = FALSE,
    lower.limits = if (positive) 0 else -Inf
  )
  t(as.matrix(fit$beta))
}
