# The calls that benchmarks/ times. R's own clock is used, so that handing the data over is not counted.

timed <- function(work, repeats, ...) {
  seconds <- Inf
  for (i in seq_len(repeats)) {
    started <- Sys.time()
    value <- get(work)(...)
    seconds <- min(seconds, as.numeric(Sys.time() - started, units = "secs"))
  }
  list(seconds = seconds, answer = value())
}

# Each returns a function, so that reshaping the answer is not timed.

time_lars <- function(X, y, type, use_gram) {
  fit <- lars::lars(X, y, type = type, use.Gram = use_gram, max.steps = most_steps(X))
  function() as_rows(fit$beta, ncol(X))
}

time_pls <- function(X, y, algorithm, ncomp) {
  fit <- pls_fit(X, y, algorithm, ncomp, scale = TRUE, model = FALSE)
  function() component_rows(fit)
}

time_lars_cv <- function(X, y) {
  result <- lars_cv(X, y, "lasso", 10, "fraction", seq(0, 1, length.out = 100))
  function() result
}

time_pls_cv <- function(X, y, algorithm, ncomp, labels) {
  segments <- split(seq_along(y), labels)
  fit <- pls_fit(X, y, algorithm, ncomp, scale = TRUE, model = FALSE, validation = "CV", segments = segments)
  function() as.numeric(sqrt(fit$validation$PRESS / length(y)))
}
