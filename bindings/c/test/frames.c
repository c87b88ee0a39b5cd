/* The game of benchmarks/testdata/frames, through the library: frames PROJECT AI FRAMES. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "uai.h"

enum { AGENTS = 1000 };

static const double pace = 0.05;

static uai_world world;
static uai_entity entities[AGENTS];
static uai_vector positions[AGENTS], goals[AGENTS];
static double healths[AGENTS];
static uint64_t walks[AGENTS];
static bool walking[AGENTS];

static void check(uai_status status) {
	if (status != UAI_OK) {
		(void)fprintf(stderr, "%s\n", uai_last_error()->message);
		exit(1);
	}
}

static double toward(double from, double to) { return fabs(to - from) <= pace ? to : from + copysign(pace, to - from); }

static void move(long frame) {
	for (long i = 0; i < AGENTS; i++) {
		healths[i] = (double)((frame / 4 + i * 7) % 100);
		if (!walking[i]) {
			continue;
		}
		positions[i].x = toward(positions[i].x, goals[i].x);
		positions[i].y = toward(positions[i].y, goals[i].y);
		if (positions[i].x == goals[i].x && positions[i].y == goals[i].y) {
			walking[i] = false;
			check(uai_finish(world, entities[i], walks[i], true));
		}
	}
}

int main(int argc, char **argv) {
	if (argc != 4) {
		return 2;
	}
	check(uai_open(&(uai_options){.root = argv[1]}, &world));
	for (int i = 0; i < AGENTS; i++) {
		const char *const teams[] = {"red", "blue", "green"};
		const div_t cell = div(i, 40);
		positions[i] = (uai_vector){cell.rem * 4, cell.quot * 4, 0};
		check(uai_spawn(world, argv[2], &(uai_traits){.team = teams[i % 3]}, &entities[i]));
		check(uai_set(world, "index", entities[i], uai_of_number(i)));
	}
	check(uai_write_vectors(world, "home", entities, positions, AGENTS));
	size_t commands = 0;
	const long frames = strtol(argv[3], NULL, 10);
	for (long frame = 0; frame < frames; frame++) {
		move(frame);
		check(uai_write_vectors(world, "position", entities, positions, AGENTS));
		check(uai_write_numbers(world, "health", entities, healths, AGENTS));
		uai_news news;
		check(uai_tick(world, 0.02, &news));
		commands += news.command_count;
		for (const uai_command *c = news.commands; c != news.commands + news.command_count; c++) {
			if (c->kind != UAI_COMMAND_ABORTED) {
				const int who = (int)c->args.values[0].as.number;
				walking[who] = true;
				walks[who] = c->id;
				goals[who] = c->args.values[1].as.vector;
			}
		}
	}
	uint64_t sum = 0;
	check(uai_checksum(world, &sum));
	printf("%" PRIu64 " %" PRIu64 "\n", (uint64_t)commands, sum);
	return 0;
}
