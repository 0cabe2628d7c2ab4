"""Downloads an archive that has one top folder."""

load(":contents.bzl", "entries")

def unpack(repository_ctx, urls, sha256, remedy):
    """Adds what the top folder holds to the repository's root.

    Args:
      repository_ctx: the rule's context.
      urls: the archive's URLs, which are tried in order.
      sha256: its checksum.
      remedy: what to tell the user if the checksum is wrong.
    """
    if not repository_ctx.download_and_extract(urls, "unpacked", sha256, allow_fail = True).success:
        # Bazel does not tell a rule why a download failed.
        unchecked = repository_ctx.download(urls, "unchecked", allow_fail = True)
        if unchecked.success and unchecked.sha256 != sha256:
            fail("{} has the SHA-256 {}, not {}. {}".format(urls[0].rpartition("/")[2], unchecked.sha256, sha256, remedy))
        fail("Cannot download {}. Check the network, or that the mirror has this file.".format(" or ".join(urls)))
    tops = entries(repository_ctx.path("unpacked"))
    if len(tops) != 1:
        fail("{} must hold exactly one top folder, and holds {}.".format(urls[0], [top.basename for top in tops]))
    result = repository_ctx.execute(["cp", "-alf", "{}/.".format(tops[0]), "."])
    if result.return_code != 0:
        fail("Cannot unpack {}: {}".format(urls[0], result.stderr))
    repository_ctx.delete("unpacked")
