/* The protocol's bytes, and the memory that they are read into. */
#include "uai_private.h"

#include <stdlib.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "numbers are copied as they lie, which needs a little-endian processor"
#endif

enum {
	MAX_PACKET = 1 << 30,
	/* The Go half refuses lists that are this deep, so one that holds itself is an error too. */
	TOO_DEEP = 10,
	NO_SUCH_TAG = 255,
	LEAST_ROOM = 4096
};

void empty(buffer *b) {
	b->size = 0;
	b->failed = false;
}

static bool grow(buffer *b, size_t more) {
	if (b->failed || more > MAX_PACKET - b->size) {
		b->failed = true;
		return false;
	}
	size_t room = 2 * (b->size + more) + LEAST_ROOM;
	room = room < MAX_PACKET ? room : MAX_PACKET;
	uint8_t *data = realloc(b->data, room);
	if (data == NULL) {
		b->failed = true;
		return false;
	}
	b->data = data;
	b->room = room;
	return true;
}

static inline void put(buffer *b, const void *data, size_t size) {
	if (size > 0 && (size <= b->room - b->size || grow(b, size))) {
		memcpy(b->data + b->size, data, size);
		b->size += size;
	}
}

void put_raw(buffer *b, const void *data, size_t size) { put(b, data, size); }
void put_u8(buffer *b, unsigned n) { put(b, &(uint8_t){(uint8_t)n}, 1); }
void put_u32(buffer *b, size_t n) { put(b, &(uint32_t){(uint32_t)n}, sizeof(uint32_t)); }
void put_u64(buffer *b, uint64_t n) { put(b, &n, sizeof n); }
void put_f64(buffer *b, double n) { put(b, &n, sizeof n); }

static void put_bytes(buffer *b, const void *data, size_t size) {
	size = data ? size : 0;
	put_u32(b, size);
	put(b, data, size);
}

void put_text(buffer *b, const char *text) { put_bytes(b, text, text ? strlen(text) : 0); }

/* Gives false, having written a tag that the Go half refuses, for what is no value. */
static bool put_nested(buffer *b, const uai_value *v, int depth) {
	bool is_list = v->type == UAI_LIST;
	if ((unsigned)v->type > UAI_BYTES || (is_list && (depth == TOO_DEEP || (v->as.list.count && !v->as.list.items)))) {
		put_u8(b, NO_SUCH_TAG);
		return false;
	}
	put_u8(b, v->type);
	switch (v->type) {
	case UAI_NIL:
		break;
	case UAI_BOOL:
		put_u8(b, v->as.boolean);
		break;
	case UAI_NUMBER:
		put_f64(b, v->as.number);
		break;
	case UAI_TEXT:
		put_text(b, v->as.text);
		break;
	case UAI_VECTOR:
		put(b, &v->as.vector, sizeof v->as.vector);
		break;
	case UAI_ENTITY:
		put_u64(b, v->as.entity);
		break;
	case UAI_OBJECT:
		put_u64(b, v->as.object);
		break;
	case UAI_BYTES:
		put_bytes(b, v->as.bytes.data, v->as.bytes.size);
		break;
	case UAI_LIST:
		put_u32(b, v->as.list.count);
		for (size_t i = 0; i < v->as.list.count; i++) {
			if (!put_nested(b, &v->as.list.items[i], depth + 1)) {
				return false;
			}
		}
		break;
	}
	return true;
}

void put_value(buffer *b, const uai_value *value) { put_nested(b, value, 0); }

void put_rows(buffer *b, const uai_entity *of, uai_type type, const void *values, size_t size, size_t count) {
	const uint8_t *value = values;
	for (size_t i = 0; i < count; i++) {
		put_u64(b, of[i]);
		put_u8(b, type);
		/* Copies of a fixed size need no call. */
		for (size_t done = 0; done < size; done += sizeof(double)) {
			put(b, value, sizeof(double));
			value += sizeof(double);
		}
	}
}

void put_names(buffer *b, const char *const *names) {
	if (names == NULL) {
		put_u8(b, UAI_NIL);
		return;
	}
	size_t count = 0;
	while (names[count]) {
		count++;
	}
	put_u8(b, UAI_LIST);
	put_u32(b, count);
	for (size_t i = 0; i < count; i++) {
		put_u8(b, UAI_TEXT);
		put_text(b, names[i]);
	}
}

void put_files(buffer *b, const uai_file *files) {
	if (files == NULL) {
		put_u8(b, UAI_NIL);
		return;
	}
	size_t count = 0;
	while (files[count].path) {
		count++;
	}
	put_u8(b, UAI_LIST);
	put_u32(b, 2 * count);
	for (size_t i = 0; i < count; i++) {
		put_u8(b, UAI_TEXT);
		put_text(b, files[i].path);
		put_u8(b, UAI_BYTES);
		put_bytes(b, files[i].text, files[i].size);
	}
}

size_t begin_message(buffer *b, unsigned kind) {
	put_u8(b, kind);
	put_u32(b, 0);
	return b->size;
}

void end_message(buffer *b, size_t begun) {
	uint32_t size = (uint32_t)(b->size - begun);
	if (!b->failed) {
		memcpy(b->data + begun - sizeof size, &size, sizeof size);
	}
}

struct block {
	struct block *before;
	size_t used, room;
	uint64_t words[];
};

void *allocate(arena *a, size_t count, size_t size) {
	if (count > MAX_PACKET / size) {
		a->failed = true;
		return NULL;
	}
	size_t words = (count * size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
	struct block *b = a->last;
	if (b == NULL || words > b->room - b->used) {
		size_t room = words + (b ? 2 * b->room : LEAST_ROOM / sizeof(uint64_t));
		b = room < SIZE_MAX / (2 * sizeof(uint64_t)) ? malloc(sizeof *b + room * sizeof(uint64_t)) : NULL;
		if (b == NULL) {
			a->failed = true;
			return NULL;
		}
		*b = (struct block){.before = a->last, .room = room};
		a->last = b;
	}
	b->used += words;
	return &b->words[b->used - words];
}

static void free_blocks(struct block *b) {
	while (b) {
		struct block *before = b->before;
		free(b);
		b = before;
	}
}

/* Keeps the last block, which is the largest, so that a steady game allocates nothing. */
void reuse(arena *a) {
	a->failed = false;
	if (a->last) {
		free_blocks(a->last->before);
		a->last->before = NULL;
		a->last->used = 0;
	}
}

void release(arena *a) {
	free_blocks(a->last);
	a->last = NULL;
}

static inline void get(reader *r, void *into, size_t size) {
	if (size > r->left) {
		memset(into, 0, size);
		r->left = 0;
		return;
	}
	memcpy(into, r->at, size);
	r->at += size;
	r->left -= size;
}

unsigned get_u8(reader *r) {
	uint8_t n;
	get(r, &n, sizeof n);
	return n;
}

uint32_t get_u32(reader *r) {
	uint32_t n;
	get(r, &n, sizeof n);
	return n;
}

uint64_t get_u64(reader *r) {
	uint64_t n;
	get(r, &n, sizeof n);
	return n;
}

static reader get_part(reader *r) {
	size_t size = get_u32(r);
	reader part = {r->at, size < r->left ? size : r->left, r->arena};
	r->at += part.left;
	r->left -= part.left;
	return part;
}

bool next_message(reader *packet, unsigned *kind, reader *fields) {
	if (packet->left == 0) {
		return false;
	}
	*kind = get_u8(packet);
	*fields = get_part(packet);
	return true;
}

/* The copy ends with a 0, which is not counted. */
static uai_bytes get_bytes(reader *r) {
	reader part = get_part(r);
	char *copy = allocate(r->arena, part.left + 1, 1);
	if (copy == NULL) {
		return (uai_bytes){"", 0};
	}
	memcpy(copy, part.at, part.left);
	copy[part.left] = 0;
	return (uai_bytes){copy, part.left};
}

const char *get_text(reader *r) { return get_bytes(r).data; }

uai_value get_value(reader *r) {
	uai_value v = {.type = (uai_type)get_u8(r)};
	switch (v.type) {
	case UAI_NIL:
		break;
	case UAI_BOOL:
		v.as.boolean = get_u8(r) != 0;
		break;
	case UAI_NUMBER:
		get(r, &v.as.number, sizeof v.as.number);
		break;
	case UAI_TEXT:
		v.as.text = get_text(r);
		break;
	case UAI_VECTOR:
		get(r, &v.as.vector, sizeof v.as.vector);
		break;
	case UAI_ENTITY:
		v.as.entity = get_u64(r);
		break;
	case UAI_OBJECT:
		v.as.object = get_u64(r);
		break;
	case UAI_BYTES:
		v.as.bytes = get_bytes(r);
		break;
	case UAI_LIST:
		v.as.list = get_values(r);
		break;
	}
	return v;
}

uai_values get_values(reader *r) {
	size_t count = get_u32(r);
	uai_value *items = allocate(r->arena, count, sizeof *items);
	if (items == NULL) {
		r->left = 0;
		return (uai_values){NULL, 0};
	}
	for (size_t i = 0; i < count; i++) {
		items[i] = get_value(r);
	}
	return (uai_values){items, count};
}
