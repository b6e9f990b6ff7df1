// `load`.
#include "client/load/load.hpp"

#include <fmt/core.h>

#include "client/cli/output.hpp"
#include "common/core/error.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "server/ops/signals.hpp"

namespace orbcade::cli {
namespace {

Json percentiles(const load::Histogram& times) {
  return {{"p50", times.milliseconds_at(0.5)}, {"p99", times.milliseconds_at(0.99)}};
}

}  // namespace

int run_load(const LoadOptions& options, Style style) {
  const load::Plan plan{wire::parse_invite(options.server.invite),
                        options.server.password,
                        requested_setup(options.game),
                        options.matches,
                        std::chrono::seconds(options.seconds),
                        std::chrono::seconds(options.visit_seconds)};
  Setup complete = plan.setup;
  complete_setup(catalogue(), complete);
  constexpr int own_files = 64;
  if (const int room = server::raise_open_files_limit() - own_files;
      options.matches * complete.seats > room) {
    throw BadInput(fmt::format("--matches {}: the limit on open files leaves room for {}",
                               options.matches, room / complete.seats));
  }
  const load::Figures figures = load::run(catalogue(), plan, [&](int held) {
    complain(fmt::format("holding {} of {} matches for {} s", held, plan.matches, options.seconds));
  });
  if (figures.errors > 0) {
    complain("the first error was: " + printable(figures.first_error));
  }
  if (style == Style::json) {
    print_json({{"matches", figures.fewest_held},
                {"inputs", figures.inputs},
                {"snapshots", figures.snapshots},
                {"errors", figures.errors},
                {"latency_ms", percentiles(figures.latency)},
                {"lateness_ms", percentiles(figures.lateness)},
                {"refusals", figures.refused_inputs},
                {"reconnects", figures.reconnects},
                {"ended", figures.matches_ended},
                {"bytes_received", figures.bytes_received}});
  } else {
    print_line(fmt::format(
        "{} matches, {} inputs, {} snapshots, {} errors; inputs confirmed in {:.1f} ms (p50) and "
        "{:.1f} ms (p99), updates late by {:.1f} ms (p99)",
        figures.fewest_held, figures.inputs, figures.snapshots, figures.errors,
        figures.latency.milliseconds_at(0.5), figures.latency.milliseconds_at(0.99),
        figures.lateness.milliseconds_at(0.99)));
  }
  return exit_good;
}

}  // namespace orbcade::cli
