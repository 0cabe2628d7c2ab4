"""Makes @gpucc_archives, which reads NVIDIA's manifests and says where each archive is.

It is apart from @local_cuda, which Bazel makes anew with each server, so that a build needs the
network only once.
"""

load("//bazel/private:components.bzl", "PLATFORMS")
load(":variables.bzl", "variable")

_NVIDIA = "https://developer.download.nvidia.com/compute/{}/redist/"

_PRODUCTS = {"cuda": "CUDA", "cudnn": "cuDNN", "nccl": "NCCL"}

def _variable_of(product):
    return "HERMETIC_{}_VERSION".format(product.upper())

def _bases(repository_ctx, product):
    mirrors = getattr(repository_ctx.attr, product + "_mirrors")
    return [url.rstrip("/") + "/" for url in mirrors] or [_NVIDIA.format(product)]

def _manifest_file(repository_ctx, product, version, cuda_release):
    """Downloads a version's manifest. NCCL has one for each minor version of CUDA."""
    suffixes = ["-cuda" + ".".join(cuda_release.split(".")[:2]), ""] if product == "nccl" else [""]
    bases = _bases(repository_ctx, product)
    urls = ["{}redistrib_{}{}.json".format(base, version, suffix) for suffix in suffixes for base in bases]
    if not repository_ctx.download(urls, product + ".json", allow_fail = True).success:
        fail(("Cannot download the manifest of {name} {version} from {urls}. Choose a version that {bases} lists, with all " +
              "its numbers, in gpu.{product}() or {variable}. With no network, give gpu.{product}() `mirrors`.").format(
            name = _PRODUCTS[product],
            version = version,
            urls = " or ".join(urls),
            bases = " or ".join(bases),
            product = product,
            variable = _variable_of(product),
        ))
    return product + ".json"

def _read_manifest(repository_ctx, product, cuda_release = ""):
    """Returns the version that was asked for and its manifest, or None twice."""
    asked = getattr(repository_ctx.attr, product + "_version")
    version = variable(repository_ctx, _variable_of(product)) or asked
    file = getattr(repository_ctx.attr, product + "_manifest")
    if asked and version != asked:
        file = None  # It describes the version that the variable replaces.
    if not version and not file:
        return None, None
    text = repository_ctx.read(file or _manifest_file(repository_ctx, product, version, cuda_release))

    # Some editors put a byte order mark before the text.
    manifest = json.decode(text[max(text.find("{"), 0):]) if "{" in text[:100] else None
    if not manifest:
        fail("{} is no manifest. It must be one of NVIDIA's redistrib_VERSION.json files.".format(file or "What the server sent for " + _PRODUCTS[product]))
    release = manifest.get("release_label") or version or ""
    if file and version and not (release + ".").startswith(version + "."):
        fail("{} describes {} {}, not {}. Change the version or the manifest.".format(file, _PRODUCTS[product], release, version))
    return version or release, manifest

def _archives(manifest, bases, cuda_major):
    """Maps each component's key, and then each processor, to the URLs and checksum of its archive."""
    found = {}
    for key, component in manifest.items():
        for cpu, platform in PLATFORMS.items() if type(component) == "dict" else []:
            archive = component.get(platform) or component.get("linux-all") or {}

            # cuDNN and NCCL have a variant for each major version of CUDA.
            variants = [name for name in archive if (name + ".").startswith("cuda{}.".format(cuda_major))]
            archive = archive[variants[0]] if variants else archive
            if "relative_path" in archive:
                urls = [base + archive["relative_path"] for base in bases]
                found.setdefault(key, {})[cpu] = {"sha256": archive["sha256"], "urls": urls}
    return found

def _describe(repository_ctx):
    release, manifest = _read_manifest(repository_ctx, "cuda")
    if not manifest:
        for product in ["cudnn", "nccl"]:
            if getattr(repository_ctx.attr, product + "_version") or getattr(repository_ctx.attr, product + "_manifest"):
                fail('gpu.{}() needs a downloaded toolkit. Add gpu.cuda(version = "13.0.2") or the like.'.format(product))
        return None
    if "cuda_nvcc" not in manifest:
        fail("The manifest of CUDA {} has no cuda_nvcc. Give gpu.cuda() the CUDA toolkit's own manifest.".format(release))
    version = manifest["cuda_nvcc"]["version"]
    major = version.partition(".")[0]
    archives = _archives(manifest, _bases(repository_ctx, "cuda"), major)
    releases = {"cuda": release}
    for product in ["cudnn", "nccl"]:
        releases[product], manifest = _read_manifest(repository_ctx, product, version)
        archives.update(_archives(manifest or {}, _bases(repository_ctx, product), major))
    return {"archives": archives, "nvcc_version": version, "releases": releases}

def _gpucc_archives_impl(repository_ctx):
    repository_ctx.file("toolkit.json", json.encode(_describe(repository_ctx)), executable = False)
    repository_ctx.file("BUILD.bazel", executable = False)

gpucc_archives = repository_rule(
    implementation = _gpucc_archives_impl,
    attrs = {
        "{}_{}".format(product, name): kind
        for product in _PRODUCTS
        for name, kind in {"manifest": attr.label(), "mirrors": attr.string_list(), "version": attr.string()}.items()
    },
    environ = [_variable_of(product) for product in _PRODUCTS],
)

def downloaded_toolkit(repository_ctx):
    """Describes the toolkit to download. Call it early: Bazel may restart the rule here.

    Args:
      repository_ctx: the context of any rule.

    Returns:
      None if the installed toolkit is used. Else a struct of the `archives` by a component's key and
      then by processor, the `nvcc_version`, and the `releases` of cuda, cudnn and nccl or None.
    """
    toolkit = json.decode(repository_ctx.read(Label("@gpucc_archives//:toolkit.json")))
    return struct(**toolkit) if toolkit else None

def absence(toolkit, key, cpu):
    """Says why the toolkit has no archive of a component for a processor, or returns an empty string.

    Args:
      toolkit: what downloaded_toolkit gave.
      key: the component's name in a manifest.
      cpu: the processor.

    Returns:
      The message.
    """
    product = key if key in _PRODUCTS else "cuda"
    if not toolkit or not toolkit.releases[product]:
        return "No version of {} is chosen. Add gpu.{}(version = ...) to MODULE.bazel, or set --repo_env={}.".format(
            _PRODUCTS[product],
            product,
            _variable_of(product),
        )
    if cpu in toolkit.archives.get(key, {}):
        return ""
    return "The manifest of {} {} has no {} for {}{}. Choose a version that has it, or add it to your manifest and mirror.".format(
        _PRODUCTS[product],
        toolkit.releases[product],
        key,
        PLATFORMS.get(cpu, cpu),
        "" if product == "cuda" else " and CUDA " + toolkit.nvcc_version.partition(".")[0],
    )
