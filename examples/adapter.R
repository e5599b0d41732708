# Grade an R implementation, here the lars package:
#
#   larscheck check --exec "Rscript examples/adapter.R" --method lar

my_fit <- function(X, y, method) {
  coef(lars::lars(X, y, type = method, normalize = FALSE, intercept = FALSE))
}

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1))) {
  request <- jsonlite::fromJSON(line)
  answer <- tryCatch(
    {
      capture.output(beta <- my_fit(request$X, request$y, request$method)) # stdout is for answers alone
      list(beta = matrix(beta, ncol = ncol(request$X)))
    },
    error = function(e) list(error = conditionMessage(e))
  )
  # digits = I(17) writes each number so that it reads back unchanged.
  cat(jsonlite::toJSON(c(id = request$id, answer), auto_unbox = TRUE, digits = I(17), na = "null"), "\n", sep = "")
  flush(stdout())
}
