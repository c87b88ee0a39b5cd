// What a game can do wrong gives an error, and never a crash or a hang. This also shows that uai.h is C++.
#include <atomic>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "uai.h"

namespace {

int failures = 0;

void expect(bool holds, const char *what, int line) {
	if (!holds) {
		std::printf("traps.cpp:%d: not so: %s (the last error is: %s)\n", line, what, uai_last_error()->message);
		failures++;
	}
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)

const char project[] = R"(uai: 1
keys: {health: 100, motto: {type: string}, marks: {type: list, of: float}}
host:
  actions: {rest: {}}
  functions: {urge: {returns: float}}
ais:
  idler:
    decisions:
      - {name: rest, considerations: [{input: urge()}], actions: [rest]}
)";

bool has(const char *text, const char *part) { return std::strstr(text, part) != nullptr; }

// A world with one agent, whose function is whatever the test says.
struct game {
	std::function<void(uai_question *)> urge = [](uai_question *q) { uai_answer(q, uai_of_number(1)); };
	uai_world world{};
	uai_entity agent = 0;
	uai_news news{};

	game() {
		const uai_file files[] = {{"ai.yaml", project, sizeof project - 1}, {}};
		const uai_function functions[] = {
			{"urge", [](uai_question *q) { static_cast<game *>(q->data)->urge(q); }, this}, {}};
		uai_options options{};
		options.root = "ai.yaml";
		options.files = files;
		options.functions = functions;
		EXPECT(uai_open(&options, &world) == UAI_OK);
		EXPECT(uai_spawn(world, nullptr, nullptr, &agent) == UAI_OK);
	}
	game(const game &) = delete;
	game &operator=(const game &) = delete;
	~game() { uai_close(world); }

	uai_status tick() { return uai_tick(world, 1, &news); }
};

void bad_handles() {
	game g;
	const uai_world closed = g.world;
	EXPECT(uai_close(closed) == UAI_OK);
	const game in_its_slot;
	const uint64_t near = in_its_slot.world.id;
	for (const uint64_t id : {closed.id, uint64_t{0}, uint64_t{1}, near + 1, near - 1, near + 2, ~uint64_t{0}}) {
		uai_entity made = 1;
		g.world.id = id;
		EXPECT(g.tick() == UAI_CLOSED && g.news.command_count == 0);
		EXPECT(uai_add(g.world, nullptr, &made) == UAI_CLOSED && made == 0);
		uai_value health = uai_of_number(1);
		EXPECT(uai_get(g.world, "health", g.agent, &health) == UAI_CLOSED && health.type == UAI_NIL);
		EXPECT(uai_finish(g.world, 1, 1, true) == UAI_CLOSED);
		EXPECT(uai_close(g.world) == UAI_CLOSED && uai_last_error()->status == UAI_CLOSED);
	}
}

void bad_arguments() {
	game g;
	uai_value looped[2];
	looped[0] = looped[1] = uai_of_list(looped, 2);
	uai_value unknown = uai_nil();
	std::memset(&unknown, 0x7f, sizeof unknown);
	EXPECT(uai_set(g.world, "marks", g.agent, looped[0]) == UAI_MALFORMED);
	EXPECT(uai_set(g.world, "marks", g.agent, uai_of_list(nullptr, 3)) == UAI_MALFORMED);
	EXPECT(uai_set(g.world, "health", g.agent, unknown) == UAI_MALFORMED);
	EXPECT(uai_set(g.world, "motto", g.agent, uai_of_text("\xff")) == UAI_MALFORMED);
	EXPECT(uai_set(g.world, "health", g.agent, uai_of_text("full")) == UAI_REFUSED);
	EXPECT(uai_set(g.world, nullptr, g.agent, uai_nil()) == UAI_REFUSED);
	EXPECT(uai_write_numbers(g.world, "health", nullptr, nullptr, 2) == UAI_REFUSED);
	EXPECT(uai_call(g.world, "pause", nullptr, 1, nullptr) == UAI_REFUSED);
	EXPECT(uai_tick(g.world, NAN, &g.news) == UAI_REFUSED);
	EXPECT(uai_tick(g.world, 1, nullptr) == UAI_REFUSED);
	EXPECT(uai_restore(g.world, uai_bytes{"junk", 4}, nullptr, nullptr) == UAI_REFUSED);
	EXPECT(uai_rewind(g.world, 3) == UAI_REFUSED);
	EXPECT(uai_open(nullptr, nullptr) == UAI_REFUSED);
	EXPECT(uai_get(g.world, "health", g.agent, nullptr) == UAI_OK);
	uai_value health = uai_nil();
	EXPECT(uai_get(g.world, "health", g.agent, &health) == UAI_OK && health.as.number == 100);
	EXPECT(g.tick() == UAI_OK && g.news.command_count == 1);
}

void mistakes_have_their_place() {
	const char text[] = "uai: 1\nais:\n  a:\n    tree: {condition: helth > 1}\n";
	const uai_file files[] = {{"ai/a.yaml", text, sizeof text - 1}, {}};
	std::vector<std::string> codes;
	uai_options options{};
	options.root = "ai/a.yaml";
	options.files = files;
	options.diagnostic_data = &codes;
	options.on_diagnostic = [](void *data, const uai_diagnostic *d) {
		static_cast<std::vector<std::string> *>(data)->push_back(d->code);
		throw std::runtime_error("and this does no harm");
	};
	uai_world world{};
	EXPECT(uai_open(&options, &world) == UAI_INVALID && world.id == 0);
	const uai_error *e = uai_last_error();
	EXPECT(has(e->file, "ai/a.yaml") && e->line == 4 && e->column == 23 && has(e->message, "helth"));
	EXPECT(codes == std::vector<std::string>{"unknown-key"});
}

void exceptions_stay_in_callbacks() {
	game g;
	const auto usual = g.urge;
	g.urge = [](uai_question *) { throw std::runtime_error("no urge today"); };
	EXPECT(g.tick() == UAI_OK && g.news.command_count == 0 && g.news.event_count == 1);
	if (g.news.event_count == 1) {
		const uai_event &e = g.news.events[0];
		EXPECT(e.kind == UAI_EVENT_WARNING && has(e.subject, "no urge today") && e.line == 9 && e.agent == g.agent);
	}
	g.urge = [](uai_question *) { throw 1; };
	EXPECT(g.tick() == UAI_OK && g.news.command_count == 0);
	g.urge = usual;
	EXPECT(g.tick() == UAI_OK && g.news.command_count == 1);
}

void a_busy_world_refuses() {
	game g;
	game other;
	g.urge = [&](uai_question *q) {
		EXPECT(uai_remove(g.world, g.agent) == UAI_BUSY);
		EXPECT(uai_close(g.world) == UAI_BUSY);
		std::thread([&] { EXPECT(uai_checkpoint(g.world, 0) == UAI_BUSY); }).join();
		EXPECT(other.tick() == UAI_OK);
		uai_answer(q, uai_of_number(1));
	};
	EXPECT(g.tick() == UAI_OK && g.news.command_count == 1 && other.news.command_count == 1);
}

void threads_never_share_a_tick() {
	game g;
	std::atomic<int> played{0};
	std::atomic<int> wrong{0};
	std::vector<std::thread> threads(8);
	for (std::thread &thread : threads) {
		thread = std::thread([&] {
			for (int i = 0; i < 2000; i++) {
				uai_news news;
				const uai_status status = uai_tick(g.world, 0.01, &news);
				played += status == UAI_OK ? 1 : 0;
				wrong += status != UAI_OK && status != UAI_BUSY ? 1 : 0;
			}
		});
	}
	for (std::thread &thread : threads) {
		thread.join();
	}
	uai_value stats = uai_nil();
	EXPECT(uai_call(g.world, "stats", nullptr, 0, &stats) == UAI_OK && wrong == 0);
	EXPECT(stats.type == UAI_LIST && stats.as.list.items[0].as.number == played);
}

void each_thread_has_its_own_error() {
	EXPECT(uai_close(uai_world{}) == UAI_CLOSED);
	std::thread([] {
		EXPECT(uai_last_error()->status == UAI_OK && *uai_last_error()->message == 0);
		EXPECT(uai_open(nullptr, nullptr) == UAI_REFUSED && has(uai_last_error()->message, "options"));
	}).join();
	EXPECT(uai_last_error()->status == UAI_CLOSED && has(uai_last_error()->message, "closed"));
}

void news_outlasts_other_calls() {
	game g;
	EXPECT(g.tick() == UAI_OK && g.news.command_count == 1);
	EXPECT(uai_checkpoint(g.world, 0) == UAI_OK && uai_remove(g.world, g.agent) == UAI_OK);
	EXPECT(g.news.commands[0].kind == UAI_COMMAND_STARTED && has(g.news.commands[0].action, "rest"));
	EXPECT(uai_rewind(g.world, 0) == UAI_OK);
	EXPECT(uai_take_news(g.world, &g.news) == UAI_OK && g.news.command_count == 0);
	EXPECT(uai_remove(g.world, g.agent) == UAI_OK && uai_take_news(g.world, &g.news) == UAI_OK);
	EXPECT(g.news.command_count == 1 && g.news.commands[0].kind == UAI_COMMAND_ABORTED);
}

void a_forked_child_gets_errors() {
#ifndef _WIN32
	game g;
	const pid_t child = fork();
	if (child == 0) {
		const uai_options options{};
		_exit(g.tick() == UAI_CLOSED && uai_open(&options, &g.world) == UAI_CLOSED ? 0 : 1);
	}
	int status = 1;
	EXPECT(waitpid(child, &status, 0) == child && status == 0);
	EXPECT(g.tick() == UAI_OK);
#endif
}

} // namespace

int main() {
	bad_handles();
	bad_arguments();
	mistakes_have_their_place();
	exceptions_stay_in_callbacks();
	a_busy_world_refuses();
	threads_never_share_a_tick();
	each_thread_has_its_own_error();
	news_outlasts_other_calls();
	a_forked_child_gets_errors();
	return failures == 0 ? 0 : 1;
}
