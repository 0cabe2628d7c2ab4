"""What TensorFlow's variables ask of the CUDA toolkit, and its headers under TensorFlow's names."""

load(":contents.bzl", "entries", "link_into")
load(":variables.bzl", "first_set", "list_variable", "switch", "variable")

_CAPABILITY_VARIABLES = ["HERMETIC_CUDA_COMPUTE_CAPABILITIES", "TF_CUDA_COMPUTE_CAPABILITIES"]

TENSORFLOW_CUDA_VARIABLES = ["TF_NEED_CUDA", "TF_CUDA_CLANG", "TF_CUDA_VERSION", "TF_CUDNN_VERSION"] + _CAPABILITY_VARIABLES

_HEADERS = "tensorflow/third_party/gpus"

def _capabilities(repository_ctx, name, version, targets):
    """Returns a list of sm_N and compute_N, and a problem."""
    words = list_variable(repository_ctx, name)
    names, numbers = [], []
    for word in words:
        kind, _, arch = ("sm_" + word.replace(".", "") if word.count(".") == 1 else word).partition("_")
        number = arch[:-1] if arch[-1:] in ("a", "f") else arch
        if kind not in ("sm", "compute") or not number.isdigit() or (targets and "sm_" + number not in targets):
            return [], "'{}' in {} is not a target of CUDA {}. Valid targets: {}, also as compute_NN or N.N.".format(
                word,
                name,
                version,
                ", ".join(targets or ["sm_NN"]),
            )
        names.append(kind + "_" + arch)
        numbers.append(int(number))
    if words and all(["." in word for word in words]):
        highest = numbers.index(max(numbers))
        names[highest] = names[highest].replace("sm_", "compute_")
    return names, ""

def _version_problem(repository_ctx, name, product, version):
    wanted = variable(repository_ctx, name)
    if not wanted or (version + ".").startswith(wanted + "."):
        return ""
    return "{name} is {wanted}, but {product} is {version}. Change --repo_env={name}, or name another installation.".format(
        name = name,
        wanted = wanted,
        product = product,
        version = version,
    )

def read_tensorflow_variables(repository_ctx, toolkit, cudnn, version, targets):
    """Reads them if TF_NEED_CUDA is on.

    Args:
      repository_ctx: the context of a rule with TENSORFLOW_CUDA_VARIABLES in its `environ`.
      toolkit: what find_toolkit gave.
      cudnn: what find_cudnn gave, or None with no toolkit.
      version: the toolkit's version.
      targets: the toolkit's targets, or none if they are not known.

    Returns:
      Facts for @local_cuda. In `cuda_capabilities`, compute_N is machine code and PTX.
    """
    facts = {"cuda_capabilities": [], "cuda_is_needed": False, "default_cuda_compiler": "nvcc", "variables_problem": ""}
    if not switch(repository_ctx, ["TF_NEED_CUDA"]):
        return facts
    facts.update(cuda_is_needed = True, default_cuda_compiler = "clang" if switch(repository_ctx, ["TF_CUDA_CLANG"]) else "nvcc")
    if toolkit.problem:
        return facts

    capabilities, problem = _capabilities(repository_ctx, first_set(repository_ctx, _CAPABILITY_VARIABLES), version, targets)
    problem = _version_problem(repository_ctx, "TF_CUDA_VERSION", "the toolkit in " + toolkit.path, version) or problem
    if first_set(repository_ctx, ["TF_CUDNN_VERSION", "CUDNN_INSTALL_PATH"]):
        problem = problem or cudnn.problem or _version_problem(repository_ctx, "TF_CUDNN_VERSION", "cuDNN", cudnn.version)
    return dict(facts, cuda_capabilities = capabilities, variables_problem = problem)

def link_tensorflow_headers(repository_ctx, toolkit, cudnn):
    """Makes third_party/gpus/cuda/include/cuda.h and the like.

    Args:
      repository_ctx: the rule's context.
      toolkit: what find_toolkit gave.
      cudnn: what find_cudnn gave.
    """
    include_dir = toolkit.include_dir or repository_ctx.path("/usr/include")
    nvidias = "" if toolkit.include_dir else ("cub", "cuda", "cuC", "cuf", "cura", "cus", "driver_", "library_types", "nv", "vector_")
    headers = [path for path in entries(include_dir, nvidias) if not path.basename.startswith("cudnn")]
    link_into(repository_ctx, headers, _HEADERS + "/cuda/include")
    link_into(repository_ctx, cudnn.headers, _HEADERS + "/cudnn")
    cupti = entries(repository_ctx.path(toolkit.path + "/extras/CUPTI/include"))
    cupti = cupti or entries(include_dir, ("cupti", "cuda_stdint", "generated_", "nvperf"))
    link_into(repository_ctx, cupti, _HEADERS + "/cuda/extras/CUPTI/include")
