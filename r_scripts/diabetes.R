# The example of the notes "Regresión por menor ángulo": LAR on the diabetes data.
#
#   Rscript r_scripts/diabetes.R [PLOTS.pdf]

suppressMessages(library(lars))
data(diabetes)
fit <- lars(diabetes$x, diabetes$y, type = "lar")
steps <- seq_along(fit$Cp) - 1

print(
  data.frame(step = steps, enters = c("", names(unlist(fit$actions))), lambda = c(fit$lambda, 0), Cp = fit$Cp),
  row.names = FALSE
)
best <- steps[order(fit$Cp)]
cat(sprintf("Cp is least at step %d, then at step %d.\n", best[1], best[2]))

target <- commandArgs(trailingOnly = TRUE)
pdf(if (length(target)) target[1] else "Rplots.pdf")
plot(fit, xvar = "step")
plot(steps[steps >= 4], fit$Cp[steps >= 4], type = "o", xlab = "step", ylab = "Cp", main = "LAR")
invisible(dev.off())
