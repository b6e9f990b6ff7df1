#include "client/screens/community/page.hpp"

namespace orbcade::client::community {

Page::Page(Hub& owner, std::string_view name, std::chrono::seconds refresh)
    : OnlineScreen(owner.online),
      hub(owner),
      ui(owner.online.shell.ui()),
      canvas(owner.online.shell.canvas()),
      name_(name),
      refresh_(refresh) {
  hub.pages.push_back(this);
}

Page::~Page() {
  std::erase(hub.pages, this);
}

void Page::send_request() {
  v1::ClientMessage request;
  ask(request);
  asked_ = shell().now();
  refusals_ = connection().refusals;
  if (request.body_case() != v1::ClientMessage::BODY_NOT_SET &&
      session().status() == session::Status::online) {
    session().send(request);
  }
}

void Page::reload() {
  answered_ = false;
  send_request();
}

void Page::answered(int rows) {
  answered_ = true;
  shell().trace(fmt::format("{} shows {}.", name_, rows));
}

bool Page::loaded(const Rect& area) {
  constexpr std::chrono::seconds patience{10};
  if (answered_) {
    return true;
  }
  if (connection().refusals == refusals_ && shell().now() < asked_ + patience) {
    ui.spinner(area.centre(), 30);
    return false;
  }
  draw_empty(canvas, area.moved({0, -30}), Icon::question, tr("This could not be loaded."));
  if (ui.button("Try again", Rect::around(area.centre() + Vec2{0, 70}, {200, row_height}))) {
    reload();
  }
  return false;
}

void Page::draw(Rect area) {
  const bool returned = std::exchange(last_frame_, hub.frames) != hub.frames - 1;
  const bool reconnected =
      std::exchange(reconnects_, session().reconnects()) != session().reconnects();
  const bool stale = answered_ && refresh_ != Duration{} && shell().now() >= asked_ + refresh_;
  if (returned || reconnected || stale) {
    send_request();
  }
  show(area);
}

}  // namespace orbcade::client::community
