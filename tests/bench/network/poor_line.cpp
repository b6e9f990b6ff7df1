#include "tests/bench/network/poor_line.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <system_error>

#include "common/core/random.hpp"
#include "tests/support/child.hpp"

namespace orbcade::bench {
namespace {

constexpr std::string_view near_address = "10.77.0.2";

void require(bool succeeded, const char* action) {
  if (!succeeded) {
    throw std::system_error(errno, std::generic_category(), fmt::format("cannot {}", action));
  }
}

void become_root_of_own_namespaces() {
  const uid_t user = geteuid();
  if (user != 0) {
    require(unshare(CLONE_NEWUSER) == 0, "make a user namespace");
    std::ofstream("/proc/self/uid_map") << fmt::format("0 {} 1", user);
  }
}

// Moves this thread into a new namespace, whose only way out is the device that it returns.
int enter_namespace(std::string_view address, std::string_view peer) {
  require(unshare(CLONE_NEWNET) == 0, "make a network namespace");
  const int device = open("/dev/net/tun", O_RDWR | O_NONBLOCK | O_CLOEXEC);
  ifreq request{};
  std::string_view("line").copy(request.ifr_name, IFNAMSIZ - 1);
  request.ifr_flags = IFF_TUN | IFF_NO_PI;
  require(device >= 0 && ioctl(device, TUNSETIFF, &request) == 0, "make a TUN device");
  // Cubic is the default of Linux, Windows and macOS, whatever this machine's may be.
  testing::Child ip(
      {"sh", "-ec",
       fmt::format("PATH=$PATH:/usr/sbin; ip link set lo up; ip address add {} dev line;"
                   "ip link set line up txqueuelen 10000;"
                   "ip route add {} dev line congctl cubic",
                   address, peer)});
  if (ip.finish() != 0) {
    throw std::runtime_error("cannot set up the line: " + ip.output());
  }
  return device;
}

}  // namespace

PoorLine::PoorLine(const Impairment& impairment, const std::function<void()>& at_far_end)
    : impairment_(impairment) {
  become_root_of_own_namespaces();
  ends_[0] = enter_namespace(far_address, near_address);
  at_far_end();
  ends_[1] = enter_namespace(near_address, far_address);
  thread_ = std::jthread([this](const std::stop_token& stop) { carry(stop); });
}

PoorLine::~PoorLine() {
  thread_ = {};
  close(ends_[0]);
  close(ends_[1]);
}

void PoorLine::carry(const std::stop_token& stop) const {
  struct Packet {
    int to;
    std::string bytes;
  };
  std::multimap<Instant, Packet> on_the_way;
  Random random(1);
  std::array<char, 2048> bytes{};
  std::array<pollfd, 2> waits{{{ends_[0], POLLIN}, {ends_[1], POLLIN}}};
  while (!stop.stop_requested()) {
    poll(waits.data(), waits.size(), 1);
    const Instant now = Clock::now();
    for (std::size_t end = 0; end < ends_.size(); ++end) {
      for (ssize_t size = 0; (size = read(ends_[end], bytes.data(), bytes.size())) > 0;) {
        const double jitter = to_seconds(impairment_.jitter) * (2 * random.unit() - 1);
        if (random.unit() >= impairment_.loss) {
          on_the_way.emplace(now + impairment_.delay + from_seconds(jitter),
                             Packet{ends_[1 - end], std::string(bytes.data(), size)});
        }
      }
    }
    while (!on_the_way.empty() && on_the_way.begin()->first <= now) {
      const Packet packet = on_the_way.extract(on_the_way.begin()).mapped();
      std::ignore = write(packet.to, packet.bytes.data(), packet.bytes.size());
    }
  }
}

}  // namespace orbcade::bench
