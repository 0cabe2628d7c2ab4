"""GPU targets: reading and checking the ways to write them, and spelling them for gpucc.

A code is `struct(name, source)`: what goes in the binary, such as sm_86 or compute_80, and the
virtual architecture it is compiled through, which is None for the code's own.
"""

load("@local_cuda//:defs.bzl", "cuda_targets", "cuda_version")

_SETS = ["native", "all", "all-major"]

def _check(name, prefixes, where, others = []):
    prefix, _, arch = name.partition("_")
    number = arch[:-1] if arch[-1:] in ("a", "f") else arch

    # There is no list for a toolkit that is missing or yet to be downloaded. gpucc then checks.
    if prefix in prefixes and number.isdigit() and (not cuda_targets or "sm_" + number in cuda_targets):
        return
    fail("'{name}' in {where} is not a target of CUDA {version}. Valid targets: {valid}.".format(
        name = name,
        where = where,
        version = cuda_version,
        valid = ", ".join((cuda_targets or ["sm_NN"]) + [p + "_NN" for p in prefixes if p != "sm"] + others),
    ))

def codes_of_targets(targets, where):
    """Reads a list such as ["sm_80", "sm_90"], where each stands for machine code and PTX.

    Args:
      targets: the list.
      where: what to call it in an error.

    Returns:
      A list of codes.
    """
    codes = []
    for target in targets:
        _check(target, ["sm"], where)
        codes.append(struct(name = target, source = None))
        codes.append(struct(name = target.replace("sm_", "compute_"), source = None))
    return codes

def codes_of_capabilities(capabilities):
    """Reads TensorFlow's list, checked before, in which compute_N is machine code and PTX."""
    names = [name.replace("compute_", "sm_") for name in capabilities] + capabilities
    return [struct(name = name, source = None) for name in depset(names).to_list()]

def codes_of_archs(archs, where):
    """Reads a list such as ["compute_80:sm_80,sm_86;sm_90", "compute_90"].

    Args:
      archs: the list. sm_N is machine code alone, and compute_N is PTX alone.
      where: what to call it in an error.

    Returns:
      A list of codes.
    """
    codes = []
    for group in ";".join(archs).replace(" ", "").split(";"):
        if not group:
            continue
        source, _, names = group.rpartition(":")
        if source:
            _check(source, ["compute"], where)
        for name in names.split(","):
            if source or name not in _SETS:
                _check(name, ["sm", "compute", "lto"], where, _SETS)
            codes.append(struct(name = name, source = source or None))
    return codes

def code_flag(code):
    """Returns the option that adds one code to a compile."""
    if code.source:
        return "--generate-code=arch={},code={}".format(code.source, code.name)
    return "--cuda-gpu-arch=" + code.name
