#include "common/replay/state_json.hpp"

#include "common/core/text.hpp"
#include "common/replay/json_fields.hpp"

namespace orbcade::replay {
namespace {

class JsonSink final : public FieldSink {
 public:
  void key(std::string_view name) override { key_ = name; }
  void open_object() override { open_.push_back(&place(Json::object())); }
  void open_list() override { open_.push_back(&place(Json::array())); }
  void close() override { open_.pop_back(); }
  void nothing() override { place(nullptr); }
  void boolean(bool value) override { place(value); }
  void integer(std::int64_t value) override { place(value); }
  void real(double value) override { place(value); }
  void text(std::string_view value) override { place(std::string(value)); }

  Json take() { return std::move(root_); }

 private:
  Json& place(Json value) {
    if (open_.empty()) {
      return root_ = std::move(value);
    }
    Json& parent = *open_.back();
    return parent.is_array() ? parent.emplace_back(std::move(value))
                             : parent[key_] = std::move(value);
  }

  Json root_;
  std::vector<Json*> open_;
  std::string key_;
};

Json fields_json(const World& world) {
  JsonSink sink;
  world.inspect(sink);
  Json fields = sink.take();
  inspect(world.standing(), sink);
  fields["standing"] = sink.take();
  return fields;
}

void collect_differences(const Json& first, const Json& second, const std::string& path,
                         std::vector<std::string>& paths) {
  if (first == second) {
    return;
  }
  if (first.is_object() && second.is_object()) {
    for (const auto& [key, value] : first.items()) {
      std::string inner = path.empty() ? path : path + ".";
      inner += key;
      collect_differences(value, second.value(key, Json()), inner, paths);
    }
  } else if (first.is_array() && second.is_array() && first.size() == second.size() &&
             first.front().is_structured()) {
    for (std::size_t item = 0; item < first.size(); ++item) {
      collect_differences(first[item], second[item], path + "[" + std::to_string(item) + "]",
                          paths);
    }
  } else {
    paths.push_back(path);
  }
}

}  // namespace

Json state_json(const World& world) {
  Json state{{"tick", number(world.tick())}, {"hash", to_hex(world.hash())}};
  const Json fields = fields_json(world);
  for (const auto& [key, value] : fields.items()) {
    state[key] = value;
  }
  return state;
}

std::vector<std::string> differing_fields(const World& first, const World& second) {
  std::vector<std::string> paths;
  collect_differences(fields_json(first), fields_json(second), "", paths);
  return paths;
}

}  // namespace orbcade::replay
