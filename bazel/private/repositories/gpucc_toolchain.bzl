"""Makes @gpucc_toolchain and its kin: gpucc, and a cc_toolchain that runs it with one host compiler."""

load("//bazel/private:quoting.bzl", "quote")
load(":contents.bzl", "entries", "link_into", "link_tools")
load(":find_compilers.bzl", "COMPILER_ATTRS", "COMPILER_VARIABLES", "find_gpucc", "find_host_compiler", "is_clang", "path_flags")
load(":find_toolkit.bzl", "TOOLKIT_VARIABLES", "find_toolkit")
load(":gpucc_archives.bzl", "downloaded_toolkit")
load(":host_variables.bzl", "HOST_VARIABLES", "read_host_variables")
load(":probe_host.bzl", "copy_linker_scripts", "probe_host", "require_target")
load(":programs.bzl", "absolute", "find_programs", "machine", "watch")

_BUILD = """\
load("@gpucc//toolchain_configs/bazel:registration.bzl", "gpucc_toolchains")
load("@gpucc//toolchain_configs/bazel:toolchain.bzl", "gpucc_cc_toolchain")

package(default_visibility = ["//visibility:public"])

exports_files(["bin/gpucc"])

gpucc_toolchains({machine}, {cpus})

gpucc_cc_toolchain(
    name = "toolchain",
    gpucc = "bin/gpucc",
    host_files = glob(["host/**", "linker_scripts/*", "machine/**", "sysroot/**"], exclude = {exclude}, allow_empty = True),
{attributes})
"""

_BAZEL_FILES = ["BUILD", "BUILD.bazel", "MODULE.bazel", "REPO.bazel", "WORKSPACE", "WORKSPACE.bazel"]

def _install_gpucc(repository_ctx, gpucc):
    # A copy can be reached from any sandbox, but only a watched file's copy stays current.
    if not watch(repository_ctx, gpucc):
        repository_ctx.symlink(gpucc, "bin/gpucc")
        return
    result = repository_ctx.execute(["install", "-D", "-m", "755", gpucc, "bin/gpucc"])
    if result.return_code != 0:
        fail("Cannot copy {}. --repo_env=GPUCC must name the executable.\n{}".format(gpucc, result.stderr))

def _link_package(repository_ctx, label, destination):
    """Links what the label's package holds into this one, where it can be globbed. Returns its folder."""
    folder = repository_ctx.path(label)
    for _ in label.name.split("/"):
        folder = folder.dirname
    link_into(repository_ctx, [path for path in entries(folder) if path.basename not in _BAZEL_FILES], destination)
    return folder

def _place_host(repository_ctx, gpucc, is_cross):
    """Returns the host compiler as probe_host.bzl has it, its sysroot or None, and the linked folders."""
    attrs = repository_ctx.attr
    path, tree, sysroot, linked = find_host_compiler(repository_ctx, gpucc), None, None, []
    if attrs.compiler:
        linked.append(_link_package(repository_ctx, attrs.compiler, "host"))
        path, tree = repository_ctx.path("host/" + attrs.compiler.name), str(repository_ctx.path("host"))
    if attrs.sysroot:
        linked.append(_link_package(repository_ctx, attrs.sysroot, "sysroot"))
        sysroot = repository_ctx.path("sysroot")
    elif attrs.sysroot_path:
        sysroot = absolute(repository_ctx, attrs.sysroot_path)

    clang = is_clang(repository_ctx, path)
    flags = path_flags(clang) + (["-no-canonical-prefixes"] if tree and not clang else [])
    flags += ["--target={}-linux-gnu".format(attrs.cpu)] if is_cross and clang else []
    return struct(path = path, is_clang = clang, flags = flags, tree = tree), sysroot, linked

def _write_module_map(repository_ctx, folders):
    """layering_check refuses a header that is in no module, so the compiler's own get one."""
    headers = repository_ctx.execute(["find", "-L"] + folders + ["-type", "f"]).stdout.splitlines()
    lines = ["  textual header {}\n".format(json.encode(header)) for header in sorted(depset(headers).to_list())]
    repository_ctx.file("system.modulemap", 'module "crosstool" [system] {\n' + "".join(lines) + "}\n", executable = False)
    return "system.modulemap"

def _gpucc_toolchain_impl(repository_ctx):
    attrs = repository_ctx.attr

    # Bazel may restart the rule at each label, so they come first.
    scripts = [repository_ctx.path(Label("//toolchain_configs/bazel:" + name)) for name in ["check_symbols.sh", "parse_header.sh"]]
    cuda_path = "/dev/null" if downloaded_toolkit(repository_ctx) else find_toolkit(repository_ctx).path
    gpucc = find_gpucc(repository_ctx)
    cpu = attrs.cpu or machine(repository_ctx)
    is_cross = cpu != machine(repository_ctx)
    host, sysroot, linked = _place_host(repository_ctx, gpucc, is_cross)

    _install_gpucc(repository_ctx, gpucc)
    if attrs.compiler or attrs.compiler_path or is_cross:
        require_target(repository_ctx, host, cpu)
    config, named_tools = read_host_variables(repository_ctx, is_cross)
    config["copts"] += attrs.copts
    config["linkopts"] += attrs.linkopts
    sysrooted = struct(path = host.path, is_clang = host.is_clang, tree = host.tree, flags = host.flags + (["--sysroot={}".format(sysroot)] if sysroot else []))
    probed = probe_host(
        repository_ctx,
        {"CUDA_PATH": cuda_path, "GPUCC_CONFIG": "/dev/null", "GPUCC_HOST_COMPILER": host.path},
        repository_ctx.path("bin/gpucc"),
        sysrooted,
        config,
    )

    # Paths in this repository become relative. What a compiler reports by its real path in a linked
    # folder is in here under another name.
    root = "{}/".format(repository_ctx.path("."))
    real_folders = tuple(["{}/".format(each) for folder in linked for each in (folder, folder.realpath)])
    include_dirs = [folder.removeprefix(root) for folder in probed.include_dirs if not folder.startswith(real_folders)]
    link_tools(repository_ctx, [path for path in probed.files if not str(path).startswith(real_folders + (root,))])
    tools = probed.tools | {tool: (find_programs(repository_ctx, name) + [None])[0] or probed.tools.get(tool) for tool, name in named_tools.items()}
    linker = probed.tools["ld"]
    config.update(
        compiler = "clang" if host.is_clang else "gcc",
        cpu = cpu,
        driver_flags = host.flags,
        host_compiler = str(host.path).removeprefix(root),
        include_dirs = include_dirs,
        linker = probed.linker,
        linker_dir = str(linker.dirname).removeprefix(root) if linker and linker.basename == "ld." + probed.linker and not is_cross else "",
        linker_scripts = "linker_scripts" if linked and copy_linker_scripts(repository_ctx, sysrooted, "linker_scripts") else "",
        module_map = _write_module_map(repository_ctx, include_dirs) if host.is_clang else None,
        sysroot = str(sysroot or "").removeprefix(root),
        tool_paths = {name: str(path or "/usr/bin/" + name).removeprefix(root) for name, path in tools.items()},
    )
    for script in scripts:
        repository_ctx.template(script.basename, script, {"NM_PATH": quote(config["tool_paths"]["nm"])})
    repository_ctx.file("BUILD.bazel", executable = False, content = _BUILD.format(
        attributes = "".join(["    {} = {},\n".format(name, repr(config[name])) for name in sorted(config)]),
        cpus = repr(attrs.cpus),
        exclude = repr([folder + pattern for folder in ("host/", "sysroot/") for pattern in attrs.exclude]),
        machine = repr(machine(repository_ctx)),
    ))

# What gpu.host_toolchain() takes.
HOST_TOOLCHAIN_ATTRS = {name: COMPILER_ATTRS[name] for name in ["compiler", "compiler_path"]} | {
    "copts": attr.string_list(doc = "Flags for every compile."),
    "cpu": attr.string(values = ["", "aarch64", "x86_64"], doc = "The processor to build for. The default is this machine's."),
    "exclude": attr.string_list(doc = "Glob patterns for files in those two packages that no action needs."),
    "linkopts": attr.string_list(doc = "Flags for every link."),
    "sysroot": attr.label(doc = "Any file in the package whose folder is the sysroot."),
    "sysroot_path": attr.string(doc = "A sysroot on this machine."),
}

gpucc_toolchain = repository_rule(
    implementation = _gpucc_toolchain_impl,
    attrs = COMPILER_ATTRS | HOST_TOOLCHAIN_ATTRS | {"cpus": attr.string_list(doc = "The processors that have a toolchain of their own.")},
    environ = depset(COMPILER_VARIABLES + HOST_VARIABLES + TOOLKIT_VARIABLES).to_list(),
    configure = True,
    local = True,
)
