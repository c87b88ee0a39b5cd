/* Each thread's latest error. */
#include "uai_private.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE = 8192, MAX_FILE = 1024 };

typedef struct kept_error {
	uai_error error;
	char message[MAX_MESSAGE], file[MAX_FILE];
} kept_error;

static _Thread_local kept_error *last;

#ifdef _WIN32
static void make_room(void) {
	static _Thread_local kept_error room;
	last = &room;
}
#else
#include <pthread.h>

/* The text is on the heap, since dlopen refuses a library of Go's that has more than a few hundred bytes a thread. */
static pthread_key_t freeing;
static bool can_free;

static void forget(void *kept) {
	free(kept);
	last = NULL;
}

__attribute__((constructor)) static void watch_threads(void) { can_free = pthread_key_create(&freeing, forget) == 0; }

static void make_room(void) {
	last = calloc(1, sizeof *last);
	if (can_free) {
		(void)pthread_setspecific(freeing, last);
	}
}
#endif

/* It gives NULL if there is no memory. */
static kept_error *this_threads(void) {
	if (last == NULL) {
		make_room();
	}
	if (last) {
		last->error.message = last->message;
		last->error.file = last->file;
	}
	return last;
}

static void copy_text(char *into, size_t room, const char *text) {
	size_t size = strlen(text);
	if (size >= room) {
		/* It is cut between characters. */
		for (size = room - 1; size > 0 && ((unsigned char)text[size] & 0xC0U) == 0x80U;) {
			size--;
		}
	}
	memcpy(into, text, size);
	into[size] = 0;
}

const uai_error *uai_last_error(void) {
	static const uai_error lost = {UAI_NO_MEMORY, "there is no memory to keep an error in", "", 0, 0};
	const kept_error *kept = this_threads();
	return kept ? &kept->error : &lost;
}

uai_status fail(uai_status status, const char *message) {
	kept_error *kept = this_threads();
	if (kept) {
		copy_text(kept->message, sizeof kept->message, message);
		kept->file[0] = 0;
		kept->error = (uai_error){status, kept->message, kept->file, 0, 0};
	}
	return status;
}

uai_status no_memory(void) { return fail(UAI_NO_MEMORY, "there is no memory for it, or it is over 1 GiB"); }

void note_place(const uai_diagnostic *first) {
	kept_error *kept = this_threads();
	if (kept) {
		copy_text(kept->file, sizeof kept->file, first->file);
		kept->error.line = first->line;
		kept->error.column = first->column;
	}
}
