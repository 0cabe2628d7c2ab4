"""Reading the variables that --repo_env sets. Each must be in the rule's `environ`."""

_ON = ["1", "true", "yes", "y", "on"]
_OFF = ["0", "false", "no", "n", "off"]

def variable(repository_ctx, name):
    """Returns a variable's value, or an empty string."""
    return repository_ctx.os.environ.get(name, "").strip()

def first_set(repository_ctx, names):
    """Returns the first of the names whose variable has a value, or an empty string."""
    return ([name for name in names if variable(repository_ctx, name)] + [""])[0]

def list_variable(repository_ctx, name):
    """Returns the distinct words of a variable, which commas, semicolons or spaces separate."""
    words = variable(repository_ctx, name).replace(";", ",").replace(" ", ",").split(",")
    return depset([word for word in words if word]).to_list()

def switch(repository_ctx, names):
    """Reads a switch that may have several names.

    Args:
      repository_ctx: the rule's context.
      names: the names.

    Returns:
      True if one is on, else False if one is off, else None.
    """
    state = None
    for name in names:
        value = variable(repository_ctx, name)
        if value.lower() in _ON + _OFF:
            state = state or value.lower() in _ON
        elif value:
            fail("{name} is '{value}'. Set --repo_env={name}=1 or --repo_env={name}=0.".format(name = name, value = value))
    return state
