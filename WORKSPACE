# Marks the repository's root for builds that do not use Bzlmod.
workspace(name = "gpucc")
