/* What the library's own files share. They speak docs/protocol.md to the Go half, which is library.go. */
#ifndef UAI_PRIVATE_H
#define UAI_PRIVATE_H

#include "uai.h"

enum { PROTOCOL_VERSION = 1 };
enum { LOAD = 1, WRITE, READ, FINISH, TICK, CALL };
enum { RESULT = 16, FAILURE, DIAGNOSTIC, DECLARED, COMMAND, EVENT, COLUMN, QUESTION };
enum { ROLE_NAVIGATOR = 4 };

/* bytes.c */

/* A buffer that has failed takes no more until it is emptied, so a writer checks once, at the end. */
typedef struct buffer {
	uint8_t *data;
	size_t size, room;
	bool failed;
} buffer;

void empty(buffer *b);
void put_raw(buffer *b, const void *data, size_t size);
void put_u8(buffer *b, unsigned n);
void put_u32(buffer *b, size_t n);
void put_u64(buffer *b, uint64_t n);
void put_f64(buffer *b, double n);
void put_text(buffer *b, const char *text);
void put_value(buffer *b, const uai_value *value);
/* Writes a column's rows, from values of one type and size whose bytes are as the protocol has them. */
void put_rows(buffer *b, const uai_entity *of, uai_type type, const void *values, size_t size, size_t count);
/* These write values: nil for NULL, or a list. */
void put_names(buffer *b, const char *const *names);
void put_files(buffer *b, const uai_file *files);
/* begin_message gives what end_message takes. */
size_t begin_message(buffer *b, unsigned kind);
void end_message(buffer *b, size_t begun);

/* Memory that is freed all together, and never moves. */
typedef struct arena {
	struct block *last;
	bool failed;
} arena;

void *allocate(arena *a, size_t count, size_t size);
void reuse(arena *a);
void release(arena *a);

/* A reader gives zeros once its bytes run out. What it cannot make room for is empty, and fails its arena. */
typedef struct reader {
	const uint8_t *at;
	size_t left;
	arena *arena;
} reader;

bool next_message(reader *packet, unsigned *kind, reader *fields);
unsigned get_u8(reader *r);
uint32_t get_u32(reader *r);
uint64_t get_u64(reader *r);
const char *get_text(reader *r);
uai_value get_value(reader *r);
uai_values get_values(reader *r);

/* errors.c. Each of these sets the thread's error. */

uai_status fail(uai_status status, const char *message);
uai_status no_memory(void);
void note_place(const uai_diagnostic *first);

/* world.c */

typedef struct declared {
	const char *name;
	const char **params;
	unsigned role;
	bool instant;
	int index;
	uai_function function;
} declared;

typedef struct session {
	uai_world handle;
	uint32_t number; /* the Go half's */
	/* request may hold results of commands, which go ahead of the next message. unread is the news. */
	buffer request, reply, answer, unread;
	/* Each is named for what it holds: the world's life, the last call's, the news and the open question. */
	arena lasting, results, news, asked;
	declared *declared;
	uai_navigator navigator;
	uai_guard guard;
	void (*on_diagnostic)(void *data, const uai_diagnostic *diagnostic);
	void *diagnostic_data;
	const char *inspector_url;
	/* Where the last message of request starts, and where its fields do. */
	size_t held, begun;
} session;

/* claim makes a session, and enter finds one. Either is then busy until leave, which gives back status, or destroy. */
uai_status claim(session **s);
uai_status enter(uai_world world, session **s);
uai_status leave(session *s, uai_status status);
void destroy(session *s);

/* exchange.c */

buffer *begin_request(session *s, unsigned kind);
/* Each ends the message: hold keeps it for the next exchange, which sends all. The result may be NULL. */
uai_status hold(session *s);
uai_status exchange(session *s, uai_value *result);
void guarded(const session *s, void (*run)(void *), void (*failed)(void *, const char *), void *context);

/* What the Go half calls, and is called by. */
void uai_private_reply(session *s, const uint8_t *reply, size_t size);
uai_bytes uai_private_ask(session *s, const uint8_t *question, size_t size);
uint32_t uaiPrivateOpen(session *s);
void uaiPrivateExchange(session *s);
void uaiPrivateClose(session *s);

#endif
