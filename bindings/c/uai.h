/*
 * uai: game AI written in YAML, for C99 and C++11. docs/c.md is the guide.
 *
 * - Text is UTF-8. What the game passes is copied, so it need only last for the call.
 * - A call that fails gives a status other than UAI_OK and changes nothing; uai_last_error says why.
 * - Any thread may use a world, but one at a time. A second one gets UAI_BUSY, and so does a callback.
 * - The library cannot be unloaded, and does not work in a child that is forked without exec.
 */
#ifndef UAI_H
#define UAI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__cplusplus) && (defined(__cpp_exceptions) || defined(_CPPUNWIND))
#define UAI_CATCHES
#include <exception>
#endif

#if !defined(UAI_BUILDING)
#define UAI_API
#elif defined(_WIN32)
#define UAI_API __declspec(dllexport)
#else
#define UAI_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */

typedef enum uai_status {
	UAI_OK,
	UAI_MALFORMED, /* text that is not UTF-8, or a value that is none of the types */
	UAI_REFUSED,   /* an unknown name, a wrong type, a file that cannot be read */
	UAI_INVALID,   /* the definitions have mistakes */
	UAI_BUSY,      /* another thread is using the world, or this is inside one of its callbacks */
	UAI_CLOSED,    /* the world is closed, or never was open */
	UAI_BUG,       /* a bug in uai. All that is left is to close the world */
	UAI_NO_MEMORY
} uai_status;

typedef struct uai_error {
	uai_status status;
	const char *message; /* for UAI_INVALID, the mistakes with their lines, as `uai validate` shows them */
	const char *file;    /* where the first of those is; otherwise empty */
	int line, column;
} uai_error;

/* Gives this thread's latest error, which is good until its next, or until the thread ends. */
UAI_API const uai_error *uai_last_error(void);

typedef struct uai_diagnostic {
	bool is_error; /* or else a warning */
	const char *file;
	int line, column;
	const char *code, *message, *hint;
} uai_diagnostic;

/* Values */

/* 0 is no entity. Any number is safe: that of a removed entity never stands for a later one. */
typedef uint64_t uai_entity;

typedef struct uai_vector {
	double x, y, z;
} uai_vector;

typedef enum uai_type {
	UAI_NIL,
	UAI_BOOL,   /* a trigger too */
	UAI_NUMBER, /* an int, a float, a duration in seconds, or a color as 0xRRGGBBAA */
	UAI_TEXT,   /* a string, or a name such as an enum's */
	UAI_VECTOR,
	UAI_ENTITY,
	UAI_LIST,
	UAI_OBJECT, /* a number of the game's own */
	UAI_BYTES
} uai_type;

typedef struct uai_value uai_value;

typedef struct uai_values {
	const uai_value *items;
	size_t count;
} uai_values;

typedef struct uai_bytes {
	const void *data;
	size_t size;
} uai_bytes;

/* A value that the library gives is all zeros if it is nil. */
struct uai_value {
	uai_type type;
	union {
		uai_vector vector;
		bool boolean;
		double number;
		const char *text;
		uai_entity entity;
		uai_values list;
		uint64_t object;
		uai_bytes bytes;
	} as;
};

UAI_API uai_value uai_nil(void);
UAI_API uai_value uai_of_bool(bool boolean);
UAI_API uai_value uai_of_number(double number);
UAI_API uai_value uai_of_text(const char *text); /* NULL is nil */
UAI_API uai_value uai_of_vector(uai_vector vector);
UAI_API uai_value uai_of_entity(uai_entity entity);
UAI_API uai_value uai_of_list(const uai_value *items, size_t count);
UAI_API uai_value uai_of_object(uint64_t object);

/* An action's or a function's arguments, in the order of its `params`: as written for a list, and else by name. */
typedef struct uai_args {
	const uai_value *values;
	const char *const *names;
	size_t count;
} uai_args;

/* Gives the argument of a name, or nil. */
UAI_API uai_value uai_arg(const uai_args *args, const char *name);

/*
 * Callbacks. They run inside a tick, on the thread that called it. They should change nothing, since uai skips and
 * repeats them as it sees fit, and must not longjmp. A C++ exception is caught, and counts as uai_fail.
 */

typedef struct uai_question {
	void *data; /* the function's */
	const char *name;
	uai_entity agent;
	uai_args args;
} uai_question;

/* Gives a function's value, or a set's list. It is copied at once. Without this, the answer is nil. */
UAI_API void uai_answer(uai_question *question, uai_value value);
/* Makes that consideration veto or that node fail. One warning then gives the message, with the file and line. */
UAI_API void uai_fail(uai_question *question, const char *message);

/* One of the project's `host: functions` or `host: sets`. */
typedef struct uai_function {
	const char *name;
	void (*call)(uai_question *question);
	void *data;
} uai_function;

/* An entry of `navigation_filters`: the cost of one unit of distance in some areas. An excluded one costs INFINITY. */
typedef struct uai_filter {
	const char *name;
	const char *const *areas;
	const double *costs;
	size_t count;
} uai_filter;

/* A navigator has all three functions or none. A filter may be NULL. */
typedef struct uai_navigator {
	/* Moves a point up or down onto walkable ground, and gives false if there is none. */
	bool (*project)(void *data, uai_entity agent, uai_vector *point, double up, double down, const uai_filter *filter);
	/* Fills in each path's cost, which starts as INFINITY for no way. With exists_only, any finite cost will do. */
	void (*path_costs)(void *data, uai_entity agent, uai_vector from, const uai_vector *to, double *costs, size_t count,
	                   bool exists_only, const uai_filter *filter);
	bool (*line_of_sight)(void *data, uai_entity agent, uai_vector from, uai_vector to);
	void *data;
} uai_navigator;

/* Worlds */

/* A handle, which may be copied. One that is zeroed or closed gives UAI_CLOSED. At most 4,096 are open at once. */
typedef struct uai_world {
	uint64_t id;
} uai_world;

/* A file that the game has read itself, as from a package. Its path is relative, with forward slashes. */
typedef struct uai_file {
	const char *path;
	const char *text;
	size_t size;
} uai_file;

typedef enum uai_event_kind {
	UAI_EVENT_START = 1,
	UAI_EVENT_END,
	UAI_EVENT_ACTION_START,
	UAI_EVENT_ACTION_END,
	UAI_EVENT_LOG,
	UAI_EVENT_RELOAD,
	UAI_EVENT_WARNING,
	UAI_EVENT_STATE
} uai_event_kind;

#define UAI_EVENTS(kind) (1U << (kind))
#define UAI_ALL_EVENTS (~0U)

/* Zero it, and set what is needed. Each list of names ends with NULL, and may itself be NULL. */
typedef struct uai_options {
	const char *root;      /* the project's root file */
	const uai_file *files; /* all its files, in place of the disk. It ends with a NULL path */
	const char *const *variants;

	/* The game's actions. Another that the project declares is then a mistake. NULL takes all that it declares. */
	const char *const *actions;
	const uai_function *functions; /* it ends with a NULL name */
	uai_navigator navigator;

	const char *const *keys; /* those whose changes to report. A global is "world.NAME" */
	unsigned events;         /* UAI_EVENTS of each kind to report. 0 is logs, reloads and warnings */
	/* Gets each mistake and warning of a load or a reload. */
	void (*on_diagnostic)(void *data, const uai_diagnostic *diagnostic);
	void *diagnostic_data;

	bool watch;            /* reload after each save */
	const char *inspector; /* where to serve the inspector: "host:port", or "" for any port on this machine alone */

	uint64_t seed; /* 0 is the default, which is 1 */
	bool y_up;     /* x,z is the ground, and not x,y */
	double budget; /* the seconds that a tick may think for. 0 is no limit */
	int workers;   /* how many threads think. With callbacks it is 1 */
	size_t state_limit;
} uai_options;

/* The next two are what uai_open is made of. A guard runs a callback, and tells `failed` of what that throws. */
typedef void (*uai_guard)(void (*run)(void *), void (*failed)(void *, const char *), void *context);
UAI_API uai_status uai_open_guarded(const uai_options *options, size_t size, uai_guard guard, uai_world *world);

/* Loads a project, and makes an empty world of it. */
static inline uai_status uai_open(const uai_options *options, uai_world *world) {
#ifdef UAI_CATCHES
	struct catching {
		static void guard(void (*run)(void *), void (*failed)(void *, const char *), void *context) {
			try {
				run(context);
			} catch (const std::exception &thrown) {
				failed(context, thrown.what());
			} catch (...) {
				failed(context, "it threw an exception");
			}
		}
	};
	return uai_open_guarded(options, sizeof *options, catching::guard, world);
#else
	return uai_open_guarded(options, sizeof *options, NULL, world);
#endif
}

/* Frees a world and all that it has given, and stops its watch and its inspector. */
UAI_API uai_status uai_close(uai_world world);
/* Gives the inspector's address, or NULL if there is none. */
UAI_API uai_status uai_inspector_url(uai_world world, const char **url);

/* A frame */

typedef enum uai_command_kind {
	UAI_COMMAND_STARTED = 1, /* begin. An instant action needs no uai_finish */
	UAI_COMMAND_CHANGED,     /* an argument has another value */
	UAI_COMMAND_ABORTED,     /* stop. It has no arguments */
	UAI_COMMAND_RESTORED     /* it goes on from a snapshot, under its old id and the agent's new entity */
} uai_command_kind;

/* News of one run of an action. The agent and the id together name that run. */
typedef struct uai_command {
	uai_command_kind kind;
	uai_entity agent;
	uint64_t id;
	const char *action;
	int index; /* its place in the options' actions, or -1 */
	bool instant;
	uai_args args;
} uai_command;

typedef enum uai_outcome { UAI_NO_OUTCOME, UAI_SUCCEEDED, UAI_FAILED, UAI_ABORTED } uai_outcome;

typedef struct uai_event {
	uai_event_kind kind;
	uint64_t tick;
	uai_entity agent;
	const char *subject; /* the decision, the action, the state, a log's or a warning's text, a reload's diagnostics */
	uai_outcome outcome; /* of an end, or of a reload */
	uai_value target;    /* a decision's: an entity or a vector */
	const char *file;
	int line;
	const char *json; /* all of it, as from `uai run --format json` */
} uai_event;

/* A key whose value a tick has changed. A global's entity is 0. */
typedef struct uai_change {
	const char *key;
	uai_entity entity;
	uai_value value;
} uai_change;

/* It stays good through other calls, until the next uai_tick or uai_take_news. */
typedef struct uai_news {
	const uai_command *commands;
	size_t command_count;
	const uai_event *events;
	size_t event_count;
	const uai_change *changes;
	size_t change_count;
} uai_news;

/* Plays a frame, and gives all that has happened since the news was last taken. */
UAI_API uai_status uai_tick(uai_world world, double seconds, uai_news *news);
/* Gives that with no tick, as after a turn, a removal or a restore. */
UAI_API uai_status uai_take_news(uai_world world, uai_news *news);
/* Gives a command its result. One that comes too late does no harm. */
UAI_API uai_status uai_finish(uai_world world, uai_entity agent, uint64_t id, bool success);

/*
 * From here on, a pointer that takes a call's result may be NULL, except for a column's. If the call fails, the
 * result is zero or nil. Text, lists and bytes in a result are good until the next call on that world.
 */

/* Keys. A global is "world.NAME", of the entity 0. An entity that is gone is skipped, and reads as nil. */

UAI_API uai_status uai_set(uai_world world, const char *key, uai_entity entity, uai_value value);
UAI_API uai_status uai_get(uai_world world, const char *key, uai_entity entity, uai_value *value);

/* Columns pass one key of many entities, which is much faster. A number may stand for a bool, and NaN is nil. */
UAI_API uai_status uai_write(uai_world world, const char *key, const uai_entity *of, const uai_value *from, size_t n);
UAI_API uai_status uai_write_numbers(uai_world world, const char *key, const uai_entity *of, const double *from,
                                     size_t n);
UAI_API uai_status uai_write_vectors(uai_world world, const char *key, const uai_entity *of, const uai_vector *from,
                                     size_t n);
UAI_API uai_status uai_read(uai_world world, const char *key, const uai_entity *of, uai_value *into, size_t n);

/* Entities. Traits may be NULL, and so may each of them. */

typedef struct uai_traits {
	const char *name;
	const char *team;
	const uai_vector *position;
	const char *const *tags;
} uai_traits;

/* A NULL AI is the project's default. */
UAI_API uai_status uai_spawn(uai_world world, const char *ai, const uai_traits *traits, uai_entity *entity);
UAI_API uai_status uai_spawn_prefab(uai_world world, const char *prefab, const uai_traits *traits, uai_entity *entity);
/* Makes an entity that has keys and no AI. */
UAI_API uai_status uai_add(uai_world world, const uai_traits *traits, uai_entity *entity);
/* Makes a short-lived entity that agents can find, such as a noise. A radius of 0 is any distance. */
UAI_API uai_status uai_emit(uai_world world, const char *tag, uai_vector at, double radius, double seconds,
                            uai_entity *entity);
UAI_API uai_status uai_remove(uai_world world, uai_entity entity);
UAI_API uai_status uai_set_ai(uai_world world, uai_entity entity, const char *ai);
/* Makes an agent think and act at once. The outcome is UAI_NO_OUTCOME if it is still running. */
UAI_API uai_status uai_turn(uai_world world, uai_entity agent, uai_outcome *outcome);
/* Tells why an agent does what it does, as from `uai explain --format json`. */
UAI_API uai_status uai_explain(uai_world world, uai_entity agent, const char **json);

/* Definitions. The next tick adopts them, and has an event that says so. */

/* Takes all the files again if the options had them, and otherwise NULL. */
UAI_API uai_status uai_reload(uai_world world, const uai_file *files);
UAI_API uai_status uai_set_variants(uai_world world, const char *const *variants);

/* Saving and rolling back */

typedef struct uai_restored {
	uai_entity was, is;
} uai_restored;

UAI_API uai_status uai_snapshot(uai_world world, uai_bytes *snapshot);
/* Replaces the world. Every entity is new, so it gives what each has become. */
UAI_API uai_status uai_restore(uai_world world, uai_bytes snapshot, const uai_restored **entities, size_t *count);
/* Copies the world into a slot, in memory. Take the news first: a rewind drops what has not been taken. */
UAI_API uai_status uai_checkpoint(uai_world world, uint32_t slot);
UAI_API uai_status uai_rewind(uai_world world, uint32_t slot);
UAI_API uai_status uai_checksum(uai_world world, uint64_t *sum);

/* Makes any of the calls in docs/protocol.md, such as "pause", "set_tags", "choice" or "stats". */
UAI_API uai_status uai_call(uai_world world, const char *name, const uai_value *args, size_t count, uai_value *result);

#ifdef __cplusplus
}
#endif

#endif
