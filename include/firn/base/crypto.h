/* The little that firn needs of OpenSSL. */
#pragma once

#include "firn/base/ctx.h"

typedef struct {
    const unsigned char *data;
    size_t length;
} Bytes;

Bytes bytes_of(const char *text);

const char *hex_encode(Arena *arena, Bytes bytes);
const char *base64_encode(Arena *arena, Bytes bytes);    /* standard, padded */
const char *base64url_encode(Arena *arena, Bytes bytes); /* unpadded */
bool base64_decode(Arena *arena, const char *text, Bytes *out);
bool base64url_decode(Arena *arena, const char *text, Bytes *out);

Bytes crypto_random(Arena *arena, size_t length);
const char *crypto_uuid(Arena *arena);
/* Of version 3, with no namespace, as Java makes it. NULL where OpenSSL withholds MD5. */
const char *crypto_name_uuid(Arena *arena, Bytes name);
Bytes crypto_sha256(Arena *arena, Bytes message);
Bytes crypto_hmac_sha256(Arena *arena, Bytes key, Bytes message);

enum { CRYPTO_KEY_SIZE = 32 };

/* AES-256-GCM, as nonce, ciphertext and tag. `label` is authenticated too, so that a sealed value
 * opens only in the place that it was made for. An opened value ends in a NUL. */
Bytes crypto_seal(Arena *arena, Bytes key, const char *label, Bytes plain);
bool crypto_open(Arena *arena, Bytes key, const char *label, Bytes sealed, Bytes *plain);

typedef struct evp_pkey_st RsaKey;

/* Reads a PEM private key of 2048 bits or more; `passphrase` may be NULL. Returns NULL and says
 * why in `problem` otherwise. */
RsaKey *rsa_read(Arena *arena, const char *pem, const char *passphrase, const char **problem);

/* SHA-256 of the DER SubjectPublicKeyInfo. */
Bytes rsa_fingerprint(Arena *arena, const RsaKey *key);

/* A JSON Web Token signed with RS256. */
const char *rsa_sign_jwt(Arena *arena, RsaKey *key, const json_t *claims);
