// The command line's input, as people and other programs leave it.
#include "tests/system/e2e/programs.hpp"

namespace orbcade::testing {
namespace {

struct Recorded {
  ScratchFolder folder;
  Json line = answer(run_cli({"selfplay", "--game", "pool", "--levels", "1,1", "--matches", "1",
                              "--seed", "1", "--max-ticks", "900", "--out", folder / "replays"}));
  std::string file = folder / "replays" / (line["match"].get<std::string>() + ".orbreplay");
};

TEST_CASE_METHOD(Recorded, "the order of keys in a replay's text means nothing") {
  write_text(folder / "dumped", run(cli({"replay", "dump", file})).output);
  write_text(folder / "sorted", run({"jq", "-cS", ".", folder / "dumped"}).output);
  answer(run_cli({"replay", "pack", folder / "sorted", "--out", folder / "packed.orbreplay"}));
  CHECK(answer(run_cli({"replay", "verify", folder / "packed.orbreplay"}))["hash"] == line["hash"]);
  CHECK(run(cli({"replay", "dump", folder / "packed.orbreplay"})).output ==
        read_text(folder / "dumped"));
}

TEST_CASE_METHOD(Recorded, "another system's litter is not taken for replays") {
  for (const char* litter : {"._one.orbreplay", "__MACOSX/one.orbreplay",
                             ".Trash-1000/one.orbreplay", "@eaDir/one.orbreplay", "Thumbs.db"}) {
    write_file_atomically(folder / "replays" / litter, "litter");
  }
  CHECK(answer(run_cli({"replay", "verify", folder / "replays"}))["file"] == file);
}

TEST_CASE_METHOD(Recorded, "no command writes over a file of another kind, or what it reads") {
  write_text(folder / "notes", "mine");
  const std::string before = read_text(file);
  CHECK(run_cli({"replay", "trim", file, "--tick", "60", "--out", folder / "notes"}).status == 2);
  CHECK(run_cli({"replay", "trim", file, "--tick", "60", "--out", file}).status == 2);
  CHECK(run_cli({"replay", "verify", file, "--junit", file}).status == 2);
  CHECK(read_text(folder / "notes") == "mine");
  CHECK((read_text(file) == before));
  answer(run_cli({"replay", "trim", file, "--tick", "60", "--out", folder / "short.orbreplay"}));
}

TEST_CASE("sim passes over comments, and takes words in any case") {
  const ScratchFolder folder;
  write_text(
      folder / "questions",
      "# the break\n// again\n"
      R"({"ID":"a","balls":{"0":[0.6,0.6],"1":[1.2,0.62]},"cue":{"speed":2,"aim":0},"rules":{"mode":"Casual","group":"OPEN"}})"
      "\n");
  const Json line = answer(run(cli({"sim", "pool", folder / "questions"})));
  CHECK(line["id"] == "a");
  CHECK(line.contains("verdict"));
}

TEST_CASE("of a set with one bad level, the good ones are listed and the bad one is named") {
  const Finished checked = run_cli({"level", "check", data_file("pasted/one-bad-level.lvl")});
  CHECK(checked.status == 1);
  CHECK(checked.lines.size() == 2);
  CHECK_THAT(checked.output, ContainsSubstring("level 2"));
}

}  // namespace
}  // namespace orbcade::testing
