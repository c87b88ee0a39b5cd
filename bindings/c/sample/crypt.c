/* A small game for the terminal: take the gold from under the ghouls' noses. ai.yaml has their minds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "uai.h"

enum { WIDTH = 30, HEIGHT = 9, CREATURES = 4, YOU = 0 };
enum { WALK, BITE };

static const char map[HEIGHT][WIDTH + 1] = {
	"##############################",
	"#........#..........#........#",
	"#........#..........#......$.#",
	"#...................#........#",
	"#........#...####............#",
	"#........#..........#........#",
	"#...................#........#",
	"#........#..........#........#",
	"##############################",
};

typedef struct creature {
	uai_entity entity;
	int x, y, health;
	char look;
	/* The walk that it has been told to take. */
	bool walking;
	uint64_t walk;
	int goal_x, goal_y;
} creature;

static creature creatures[CREATURES] = {
	{.x = 2, .y = 4, .health = 5, .look = '@'},
	{.x = 12, .y = 2, .health = 3, .look = 'g'},
	{.x = 14, .y = 7, .health = 3, .look = 'g'},
	{.x = 23, .y = 4, .health = 3, .look = 'g'},
};

static uai_world world;

static void check(uai_status status) {
	if (status != UAI_OK) {
		(void)fprintf(stderr, "%s\n", uai_last_error()->message);
		exit(1);
	}
}

static creature *find(uai_entity entity) {
	for (int i = 0; i < CREATURES; i++) {
		if (creatures[i].entity == entity) {
			return &creatures[i];
		}
	}
	abort();
}

static creature *standing_at(int x, int y) {
	for (int i = 0; i < CREATURES; i++) {
		if (creatures[i].health > 0 && creatures[i].x == x && creatures[i].y == y) {
			return &creatures[i];
		}
	}
	return NULL;
}

static bool step(creature *c, int dx, int dy) {
	if (map[c->y + dy][c->x + dx] == '#' || standing_at(c->x + dx, c->y + dy)) {
		return false;
	}
	c->x += dx;
	c->y += dy;
	return true;
}

/* The project's function `can_see`. */
static void can_see(uai_question *q) {
	const creature *a = find(q->agent);
	const creature *b = find(uai_arg(&q->args, "other").as.entity);
	bool clear = true;
	for (int i = 0; i <= WIDTH; i++) {
		double along = (double)i / WIDTH;
		clear = clear && map[lround(a->y + along * (b->y - a->y))][lround(a->x + along * (b->x - a->x))] != '#';
	}
	uai_answer(q, uai_of_bool(clear));
}

static void start(const char *inspector) {
	const uai_options options = {
		.root = CRYPT_AI,
		.actions = (const char *[]){[WALK] = "walk", [BITE] = "bite", NULL},
		.functions = (uai_function[]){{"can_see", can_see, NULL}, {0}},
		.keys = (const char *[]){"health", "mood", NULL},
		.watch = true,
		.inspector = inspector,
	};
	check(uai_open(&options, &world));
	check(uai_add(world, &(uai_traits){.name = "you", .team = "living"}, &creatures[YOU].entity));
	for (creature *c = &creatures[1]; c < creatures + CREATURES; c++) {
		check(uai_spawn(world, "ghoul", &(uai_traits){.team = "crypt"}, &c->entity));
		check(uai_set(world, "post", c->entity, uai_of_vector((uai_vector){c->x, c->y, 0})));
	}
	const char *url = NULL;
	check(uai_inspector_url(world, &url));
	if (url) {
		printf("Inspector: %s\n", url);
	}
}

static void obey(const uai_command *command) {
	creature *c = find(command->agent);
	if (command->index == BITE) {
		find(uai_arg(&command->args, "prey").as.entity)->health--;
		puts("A ghoul bites you.");
	} else if (command->kind == UAI_COMMAND_ABORTED) {
		c->walking = false;
	} else {
		uai_vector to = uai_arg(&command->args, "to").as.vector;
		c->walking = true;
		c->walk = command->id;
		c->goal_x = (int)fmax(0, fmin(to.x, WIDTH));
		c->goal_y = (int)fmax(0, fmin(to.y, HEIGHT));
	}
}

static void follow(const uai_change *change) {
	creature *c = find(change->entity);
	if (strcmp(change->key, "health") == 0) {
		c->health = (int)change->value.as.number;
	} else {
		c->look = strcmp(change->value.as.text, "hungry") == 0 ? 'G' : 'g';
	}
}

static int sign(int n) { return (n > 0) - (n < 0); }

static void walk(creature *c) {
	bool moved = step(c, sign(c->goal_x - c->x), 0) || step(c, 0, sign(c->goal_y - c->y));
	bool arrived = c->x == c->goal_x && c->y == c->goal_y;
	if (arrived || !moved) {
		c->walking = false;
		check(uai_finish(world, c->entity, c->walk, arrived));
	}
}

/* One frame: tell the AI how things stand, tick, and do as it says. */
static void play_ghouls(void) {
	uai_entity entities[CREATURES];
	uai_vector positions[CREATURES];
	double healths[CREATURES];
	for (int i = 0; i < CREATURES; i++) {
		entities[i] = creatures[i].entity;
		positions[i] = (uai_vector){creatures[i].x, creatures[i].y, 0};
		healths[i] = creatures[i].health;
	}
	check(uai_write_vectors(world, "position", entities, positions, CREATURES));
	check(uai_write_numbers(world, "health", entities, healths, CREATURES));

	uai_news news;
	check(uai_tick(world, 1, &news));
	for (size_t i = 0; i < news.change_count; i++) {
		follow(&news.changes[i]);
	}
	for (size_t i = 0; i < news.command_count; i++) {
		obey(&news.commands[i]);
	}
	for (size_t i = 0; i < news.event_count; i++) {
		const uai_event *e = &news.events[i];
		puts(e->kind == UAI_EVENT_RELOAD && e->outcome == UAI_SUCCEEDED ? "The ghouls think anew." : e->subject);
	}
	for (creature *c = &creatures[1]; c < creatures + CREATURES; c++) {
		if (c->walking && c->health > 0) {
			walk(c);
		}
	}
}

static void play_you(int key) {
	creature *you = &creatures[YOU];
	int dx = (key == 'd') - (key == 'a');
	int dy = (key == 's') - (key == 'w');
	creature *other = standing_at(you->x + dx, you->y + dy);
	if (other == NULL || other == you) {
		step(you, dx, dy);
		return;
	}
	other->health--;
	puts(other->health > 0 ? "You hit the ghoul." : "The ghoul crumbles.");
	if (other->health == 0) {
		check(uai_remove(world, other->entity));
	}
}

static void draw(void) {
	for (int y = 0; y < HEIGHT; y++) {
		for (int x = 0; x < WIDTH; x++) {
			const creature *c = standing_at(x, y);
			putchar(c ? c->look : map[y][x]);
		}
		putchar('\n');
	}
	printf("Health %d. Type some of w a s d to move or hit, . to wait, q to quit; then Enter: ", creatures[YOU].health);
	(void)fflush(stdout);
}

int main(int argc, char **argv) {
	start(argc > 1 && strcmp(argv[1], "--inspect") == 0 ? "" : NULL);
	draw();
	const creature *you = &creatures[YOU];
	for (int key = getchar(); key != EOF && key != 'q'; key = getchar()) {
		if (key == '\n') {
			draw();
		} else if (strchr("wasd.", key)) {
			play_you(key);
			play_ghouls();
		}
		if (you->health <= 0 || map[you->y][you->x] == '$') {
			puts(you->health > 0 ? "The gold is yours." : "The ghouls have you.");
			break;
		}
	}
	check(uai_close(world));
	return 0;
}
