"""Adapters for the built-in targets. Each calls its library as that library's own documentation says.

Each stands alone, imports and all, because `larscheck falsify` copies it into a script for a bug report.
NotImplementedError marks a documented limit on the arguments.
"""

from typing import Any


def larsref_fit(X: Any, y: Any, ncomp: Any = None, *, method: str, t: Any = None, positive: bool = False) -> Any:
    import larsref

    if ncomp is not None:
        return getattr(larsref, method)(X, y, ncomp, scale=False, intercept=False).beta
    return larsref.lars(X, y, method, normalize=False, intercept=False, t=t, positive=positive).beta


def sklearn_path(X: Any, y: Any, method: str, positive: bool = False) -> Any:
    from sklearn.linear_model import lars_path

    return lars_path(X, y, method=method, positive=positive, max_iter=10_000)[2].T


def sklearn_components(X: Any, y: Any, ncomp: int, method: str) -> Any:
    from sklearn.cross_decomposition import PLSRegression
    from sklearn.decomposition import PCA
    from sklearn.linear_model import LinearRegression

    if ncomp > min(len(y) - 1, X.shape[1]):
        raise NotImplementedError("it centres, so n_components is at most min(n - 1, p)")
    if method == "pls":
        return [PLSRegression(m, scale=False).fit(X, y).coef_[0] for m in range(1, ncomp + 1)]
    pca = PCA(ncomp, svd_solver="full").fit(X)
    Z = pca.transform(X)
    return [LinearRegression().fit(Z[:, :m], y).coef_ @ pca.components_[:m] for m in range(1, ncomp + 1)]


def mlpack_path(X: Any, y: Any, method: str) -> Any:
    import mlpack

    # lambda1 = 0 is LAR, and any positive value the lasso down to it.
    lambda1 = 0.0 if method == "lar" else 1e-300
    options = {"no_intercept": True, "no_normalize": True, "use_cholesky": True, "copy_all_inputs": True}
    model = mlpack.lars_train(input_=X, responses=y, lambda1=lambda1, **options)["output_model"]
    return [knot["elem"] for knot in model.get_cpp_params()["LARS[]"]["betaPath"]]


def ikpls_components(X: Any, y: Any, ncomp: int) -> Any:
    from ikpls.numpy import PLS

    plain = PLS(algorithm=1, center_X=False, center_Y=False, scale_X=False, scale_Y=False)
    return plain.fit(X, y, ncomp).B[:, :, 0]
