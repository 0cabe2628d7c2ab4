"""The kinds of command-line flag that the rules have."""

FlagInfo = provider("A flag's value.", fields = ["value"])

def _flag_impl(ctx):
    return [FlagInfo(value = ctx.build_setting_value)]

def _choice_flag_impl(ctx):
    if ctx.build_setting_value not in ctx.attr.values:
        fail("'{}' is not a value of --@rules_cuda//cuda:{}. Valid values: {}.".format(
            ctx.build_setting_value,
            ctx.label.name,
            ", ".join(ctx.attr.values),
        ))
    return _flag_impl(ctx)

def _directory_flag_impl(ctx):
    if ctx.build_setting_value and not ctx.build_setting_value.startswith("/"):
        fail("--@gpucc//bazel:{} is '{}', but actions run in other folders. Give an absolute path.".format(
            ctx.label.name,
            ctx.build_setting_value,
        ))
    return _flag_impl(ctx)

bool_flag = rule(implementation = _flag_impl, build_setting = config.bool(flag = True))
string_flag = rule(implementation = _flag_impl, build_setting = config.string(flag = True))
list_flag = rule(implementation = _flag_impl, build_setting = config.string_list(flag = True))
directory_flag = rule(implementation = _directory_flag_impl, build_setting = config.string(flag = True))
choice_flag = rule(
    implementation = _choice_flag_impl,
    build_setting = config.string(flag = True),
    attrs = {"values": attr.string_list(mandatory = True)},
)
