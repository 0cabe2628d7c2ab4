#include "proxy/actions.h"

#include <set>

namespace gpucc::proxy {
namespace {

namespace reapi = build::bazel::remote::execution::v2;

// The maps keep the names sorted.
struct Folder {
  std::map<std::string, Folder> folders;
  std::map<std::string, std::pair<BlobId, bool>> files;  // With whether each may be executed.

  Folder& Enter(ArrayRef<std::string> names) {
    return names.empty() ? *this : folders[names[0]].Enter(names.drop_front());
  }

  BlobId AddTo(Blobs& blobs) const {
    reapi::Directory directory;
    for (const auto& [name, file] : files) {
      reapi::Directory::Node& node = *directory.add_files();
      node.set_name(name);
      file.first.CopyTo(node.mutable_digest());
      node.set_is_executable(file.second);
    }
    for (const auto& [name, folder] : folders) {
      reapi::Directory::Node& node = *directory.add_directories();
      node.set_name(name);
      folder.AddTo(blobs).CopyTo(node.mutable_digest());
    }
    return blobs.Add(directory);
  }
};

template <typename Pairs>
void CopyPairs(const Pairs& pairs, google::protobuf::RepeatedPtrField<reapi::NamedValue>* list) {
  for (const auto& [name, value] : pairs) {
    reapi::NamedValue& item = *list->Add();
    item.set_name(name);
    item.set_value(value);
  }
}

}  // namespace

StatusOr<PreparedAction> PrepareAction(const RemoteCommand& command, const NamedValues& platform,
                                       bool is_old_server, FileHasher& hasher) {
  PreparedAction prepared;
  Folder root;
  Folder& working = root.Enter(Split(command.working_folder, "/"));
  for (const RemoteInput& input : command.inputs) {
    GPUCC_ASSIGN(const BlobId id, hasher.Add(input.local_path, input.is_tool, prepared.blobs));
    const Words names = Split(input.remote_path, "/");
    working.Enter(ArrayRef(names).drop_back()).files[names.back()] = {id, input.is_tool};
  }

  reapi::Command message;
  for (const std::string& word : command.argv) message.add_arguments(word);
  CopyPairs(command.environment, message.mutable_environment_variables());
  message.set_working_directory(command.working_folder);
  for (const std::string& path : std::set(command.outputs.begin(), command.outputs.end()))
    *(is_old_server ? message.add_output_files() : message.add_output_paths()) = path;
  reapi::Action action;
  if (!platform.empty()) {
    CopyPairs(platform, message.mutable_platform()->mutable_properties());
    *action.mutable_platform() = message.platform();
  }
  prepared.blobs.Add(message).CopyTo(action.mutable_command_digest());
  root.AddTo(prepared.blobs).CopyTo(action.mutable_input_root_digest());
  prepared.id = prepared.blobs.Add(action);
  return prepared;
}

}  // namespace gpucc::proxy
