"""The targets through which Bazel chooses gpucc's toolchains. Loading them fetches nothing."""

# buildifier: disable=unnamed-macro
def gpucc_toolchains(machine, cpus):
    """Declares :toolchain, which builds for this machine, and :for_CPU for each of `cpus`.

    Bazel tries them in the order of their names, so one of the latter wins over the former.

    Args:
      machine: the processor that the compilers run on, as @platforms//cpu names it.
      cpus: the processors that have a host toolchain of their own.
    """
    linux = Label("@platforms//os:linux")
    for cpu in cpus + [""]:
        native.toolchain(
            name = "for_" + cpu if cpu else "toolchain",
            exec_compatible_with = [linux, Label("@platforms//cpu:" + machine)],
            target_compatible_with = [linux, Label("@platforms//cpu:" + (cpu or machine))],
            toolchain = "@gpucc_toolchain{}//:toolchain_cc".format("_" + cpu if cpu else ""),
            toolchain_type = Label("@bazel_tools//tools/cpp:toolchain_type"),
        )
