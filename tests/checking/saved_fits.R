# Saves the fits that test_saved_fits.py reads, in the current folder.
suppressMessages({
  library(lars)
  library(pls)
  library(glmnet)
})
set.seed(1)
keep <- function(name, fit, ...) suppressWarnings(saveRDS(fit, paste0(name, ".rds"), ...))

X <- as.matrix(mtcars[-1])
y <- mtcars$mpg
w <- 1 + 0:31 %% 3
write.csv(mtcars, "cars.csv")
write.csv(cbind(mtcars, w), "weighted.csv")

for (type in c("lasso", "lar", "forward.stagewise", "stepwise")) keep(type, lars(X, y, type = type))
no <- FALSE
keep("lars_raw", lars(X, y, normalize = no, intercept = no))
keep("lars_cut", lars(X, y, max.steps = 3))
keep("lars_do_call", do.call(lars, list(X, y))) # its call holds the data, and lars itself as bytecode
keep("lars_copy", do.call("lars", list(cbind(X, copy = X[, "wt"]), y)))
odd <- X[, 1:3]
colnames(odd) <- c("a'); open('ran', 'w'); ('", "<script>alert(1)</script>", "größe\\")
keep("odd_names", lars(odd, y))
write.csv(cbind(odd[, 3:1], other = X[, 4], mpg = y), "it's odd.csv", fileEncoding = "UTF-8")

keep("gasoline", plsr(octane ~ NIR, ncomp = 10, data = gasoline[1:50, ], validation = "LOO"))
keep("oliveoil", plsr(sensory ~ chemical, data = oliveoil, validation = "LOO"))
keep("simpls", plsr(sensory ~ chemical, 3, data = oliveoil, method = "simpls", scale = TRUE, validation = "CV"))
air <- transform(airquality, Month = factor(Month))
ozone <- pcr(Ozone ~ ., data = air, scale = TRUE, validation = "CV")
keep("ozone", ozone)
write(sprintf("%.17g", RMSEP(ozone, "adjCV")$val[-1]), "ozone_adjcv.txt")
write.csv(air, "air.csv")
terms <- log(mpg) ~ 0 + factor(cyl) * wt + ordered(gear) + I(am == 1) + poly(hp, 2) + as.character(vs)
keep("terms", plsr(terms, 4, data = mtcars, subset = disp > 80, validation = "CV"))
write.csv(plsr(terms, 4, data = mtcars, subset = disp > 80, x = TRUE)$x, "terms_x.csv")
keep("contrasts", plsr(mpg ~ C(factor(cyl), contr.sum(3)) + wt, data = mtcars))
keep("countdown", plsr(mpg ~ wt + k, data = cbind(mtcars, k = 32:1)))
keep("uncentred", plsr(mpg ~ ., 3, data = mtcars, center = FALSE, scale = TRUE))
keep("own_scale", plsr(mpg ~ ., 3, data = mtcars, scale = apply(X, 2, sd), validation = "CV"))
keep("no_frame", plsr(mpg ~ ., 3, data = mtcars, model = FALSE))
keep("crossval", crossval(plsr(mpg ~ scale(hp) + scale(wt), data = mtcars), segments = 4))
inside <- function(d, unused = 3) {
  list2env(list(bytes = as.raw(1:3), base = sapply, package = as.environment("package:stats")), environment())
  plsr(mpg ~ wt + hp, data = d)
}
keep("in_a_function", lapply(list(mtcars), inside)[[1]])
keep("long_formula", plsr(V1 ~ ., 1, data = as.data.frame(matrix(rnorm(5 * 1200), 5))))
keep("past_the_rank", pcr(mpg ~ wt + hp + I(wt + hp), data = mtcars))
keep("tie", pcr(yield ~ block + N + P + K, data = npk))
for (how in list("bzip2", "xz", FALSE)) keep(paste0("ozone_", how), ozone, compress = how)
keep("ozone_version2", ozone, version = 2)

keep("glmnet", glmnet(X, y))
keep("glmnet_half", glmnet(X, y, lambda = 0.5))
grid <- c(3, 1, 0.3)
a <- 0.35
keep("weighted", glmnet(X, y, weights = w, alpha = a, standardize = no, lambda = grid, control = list(thresh = 1e-22)))
exact <- function(...) do.call("glmnet", list(quote(X), quote(y), control = list(thresh = 1e-22, maxit = 1e8), ...))
keep("ridge", exact(alpha = 0, nlambda = 5))
keep("no_intercept", exact(intercept = FALSE, alpha = 0.5, lambda = grid))
keep("factors", exact(penalty.factor = c(1, 1, 2, 1, 0, 1, 1, Inf, 1, 3), lambda = grid))
keep("net_factors", exact(penalty.factor = 1:10, exclude = 2, alpha = 0.5, weights = w, lambda = grid))
keep("positive", exact(lower.limits = 0, lambda = grid))
keep("positive_net", exact(lower.limits = 0, alpha = 0.5, lambda = grid))
keep("ones", glmnet(model.matrix(mpg ~ ., mtcars), y, alpha = 0, lambda = grid, control = list(thresh = 1e-22)))
keep("scaled_x", lars(scale(X), y))
keep("scaled_both", glmnet(scale(X), scale(y), standardize = FALSE, lambda = 0.1, control = list(thresh = 1e-22)))
keep("cv", cv.glmnet(X, y, keep = TRUE))
keep("cv_no_folds", cv.glmnet(X, y))
keep("cv_lasso", cv.glmnet(X, y, keep = TRUE, nfolds = 3, lambda = grid, control = list(thresh = 1e-22)))
keep("cv_net", cv.glmnet(X, y, keep = TRUE, nfolds = 3, lambda = grid, alpha = 0.5, control = list(thresh = 1e-22)))
keep("short_names", cv.glmnet(X, y, alph = 0.5, penalty = c(2, 1, 1, 1, 1, 1, 1, 1, 1, 3), lambda = grid))
f <- 1:10
adaptive <- glmnet(X, y, penalty.factor = f, lambda = grid)
keep("unknown_factors", adaptive)
adaptive$call$penalty.factor <- f
keep("told_factors", adaptive)

fit <- lars(X, y)
fit$beta[5, "wt"] <- fit$beta[5, "wt"] * 1.001
keep("changed_lars", fit)
fit <- ozone
fit$coefficients[2, 1, 3] <- fit$coefficients[2, 1, 3] * 1.001
keep("changed_pls", fit)
fit <- ozone
fit$validation$PRESS[2] <- fit$validation$PRESS[2] * 1.001
keep("changed_press", fit)
fit <- glmnet(X, y)
fit$beta["wt", 20] <- fit$beta["wt", 20] * 1.001
keep("changed_glmnet", fit)
fit <- glmnet(X, y)
fit$lambda <- fit$lambda * 1.2
keep("changed_lambda", fit)

fit <- glmnet(X, y, alpha = 0.5, lambda = grid)
fit$call$alpha <- quote({
  file.create("ran")
  0.5
})
fit$call$x <- quote(system("touch ran"))
keep("side_effect", fit)

keep("binomial", glmnet(X, y > 20, family = "binomial", nlambda = 3))
keep("offset", glmnet(X, y, offset = w))
keep("limits", glmnet(X, y, lower.limits = -1))
keep("lm", lm(mpg ~ wt, mtcars))
keep("cppls", cppls(mpg ~ ., 2, data = mtcars))
keep("hollow", structure(list(), class = "lars"))
keep("ascii", ozone, ascii = TRUE)
save(ozone, file = "workspace.rds")
