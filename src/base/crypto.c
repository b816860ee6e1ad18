#include "firn/base/crypto.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "firn/base/json.h"
#include "firn/base/text.h"

enum { SHA256_SIZE = 32, NONCE_SIZE = 12, TAG_SIZE = 16, MIN_RSA_BITS = 2048 };

DESTRUCTOR(free_cipher, EVP_CIPHER_CTX, EVP_CIPHER_CTX_free)
DESTRUCTOR(free_digest, EVP_MD_CTX, EVP_MD_CTX_free)
DESTRUCTOR(free_key, EVP_PKEY, EVP_PKEY_free)
DESTRUCTOR(free_bio, BIO, BIO_free)

/* For calls that fail only when OpenSSL itself is broken. */
static void require(bool succeeded, const char *what)
{
    if (!succeeded)
        bug("OpenSSL could not %s", what);
}

Bytes bytes_of(const char *text)
{
    return (Bytes){(const unsigned char *)text, strlen(text)};
}

const char *hex_encode(Arena *arena, Bytes bytes)
{
    static const char digits[] = "0123456789abcdef";
    char *text = arena_alloc(arena, 2 * bytes.length + 1);
    for (size_t i = 0; i < bytes.length; i++) {
        text[2 * i] = digits[bytes.data[i] >> 4];
        text[2 * i + 1] = digits[bytes.data[i] & 0xF];
    }
    return text;
}

const char *base64_encode(Arena *arena, Bytes bytes)
{
    unsigned char *text = arena_alloc(arena, (bytes.length + 2) / 3 * 4 + 1);
    EVP_EncodeBlock(text, bytes.data, (int)bytes.length);
    return (const char *)text;
}

const char *base64url_encode(Arena *arena, Bytes bytes)
{
    const char *padded = base64_encode(arena, bytes);
    char *text = arena_strndup(arena, padded, strcspn(padded, "="));
    for (char *at = text; (at = strpbrk(at, "+/"));)
        *at = *at == '+' ? '-' : '_';
    return text;
}

bool base64_decode(Arena *arena, const char *text, Bytes *out)
{
    size_t length = strlen(text);
    size_t padding = length - strspn(text, ALPHANUMERIC "+/");
    if (length % 4 != 0 || padding > 2 || !text_only(text + length - padding, "="))
        return false;
    unsigned char *bytes = arena_alloc(arena, length / 4 * 3 + 1);
    int decoded = EVP_DecodeBlock(bytes, (const unsigned char *)text, (int)length);
    if (decoded < 0)
        return false;
    *out = (Bytes){bytes, (size_t)decoded - padding};
    return true;
}

bool base64url_decode(Arena *arena, const char *text, Bytes *out)
{
    char *standard = arena_printf(arena, "%s%.*s", text, (int)(-strlen(text) % 4), "===");
    for (char *at = standard; (at = strpbrk(at, "-_"));)
        *at = *at == '-' ? '+' : '/';
    return base64_decode(arena, standard, out);
}

Bytes crypto_random(Arena *arena, size_t length)
{
    unsigned char *bytes = arena_alloc(arena, length);
    require(RAND_bytes(bytes, (int)length) == 1, "make random bytes");
    return (Bytes){bytes, length};
}

static const char *uuid_text(Arena *arena, const unsigned char bits[static 16], int version)
{
    const char *hex = hex_encode(arena, (Bytes){bits, 16});
    return arena_printf(arena, "%.8s-%.4s-%d%.3s-%c%.3s-%.12s", hex, hex + 8, version, hex + 13,
                        "89ab"[bits[8] >> 4 & 3], hex + 17, hex + 20);
}

const char *crypto_uuid(Arena *arena)
{
    /* Each request takes one, and OpenSSL's generator is slow for so few bytes. */
    unsigned char random[16];
    if (getentropy(random, sizeof random) != 0)
        bug("the kernel gives no random bytes");
    return uuid_text(arena, random, 4);
}

const char *crypto_name_uuid(Arena *arena, Bytes name)
{
    unsigned char md5[16];
    return EVP_Q_digest(NULL, "MD5", "-fips", name.data, name.length, md5, NULL)
               ? uuid_text(arena, md5, 3)
               : NULL;
}

/* EVP_sha256() would have it looked up again, under a lock, for each message. */
static EVP_MD *sha256;

static void fetch_sha256(void)
{
    sha256 = EVP_MD_fetch(NULL, "SHA256", NULL);
}

Bytes crypto_sha256(Arena *arena, Bytes message)
{
    unsigned char *digest = arena_alloc(arena, SHA256_SIZE);
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fetch_sha256);
    require(EVP_Digest(message.data, message.length, digest, NULL, sha256, NULL), "hash");
    return (Bytes){digest, SHA256_SIZE};
}

Bytes crypto_hmac_sha256(Arena *arena, Bytes key, Bytes message)
{
    unsigned char *digest = arena_alloc(arena, SHA256_SIZE);
    require(
        HMAC(EVP_sha256(), key.data, (int)key.length, message.data, message.length, digest, NULL),
        "compute an HMAC");
    return (Bytes){digest, SHA256_SIZE};
}

/* Runs `in` through GCM into `out`, leaving the tag for the caller to take or check. */
static EVP_CIPHER_CTX *gcm(Arena *arena, bool encrypt, Bytes key, const unsigned char *nonce,
                           const char *label, Bytes in, unsigned char *out)
{
    EVP_CIPHER_CTX *cipher = arena_defer(arena, free_cipher, EVP_CIPHER_CTX_new());
    int written;
    require(
        cipher && key.length == CRYPTO_KEY_SIZE &&
            EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), NULL, key.data, nonce, encrypt) &&
            EVP_CipherUpdate(cipher, NULL, &written, bytes_of(label).data, (int)strlen(label)) &&
            EVP_CipherUpdate(cipher, out, &written, in.data, (int)in.length),
        "run AES-GCM");
    return cipher;
}

Bytes crypto_seal(Arena *arena, Bytes key, const char *label, Bytes plain)
{
    size_t length = NONCE_SIZE + plain.length + TAG_SIZE;
    unsigned char *sealed = arena_alloc(arena, length);
    unsigned char *tag = sealed + length - TAG_SIZE;
    memcpy(sealed, crypto_random(arena, NONCE_SIZE).data, NONCE_SIZE);

    EVP_CIPHER_CTX *cipher = gcm(arena, true, key, sealed, label, plain, sealed + NONCE_SIZE);
    int written;
    require(EVP_CipherFinal_ex(cipher, tag, &written) &&
                EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, TAG_SIZE, tag),
            "finish AES-GCM");
    return (Bytes){sealed, length};
}

bool crypto_open(Arena *arena, Bytes key, const char *label, Bytes sealed, Bytes *plain)
{
    if (sealed.length < NONCE_SIZE + TAG_SIZE)
        return false;
    Bytes body = {sealed.data + NONCE_SIZE, sealed.length - NONCE_SIZE - TAG_SIZE};
    unsigned char *opened = arena_alloc(arena, body.length + 1);
    unsigned char tag[TAG_SIZE];
    memcpy(tag, body.data + body.length, TAG_SIZE);

    EVP_CIPHER_CTX *cipher = gcm(arena, false, key, sealed.data, label, body, opened);
    int written;
    if (!EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, TAG_SIZE, tag) ||
        !EVP_CipherFinal_ex(cipher, opened + body.length, &written))
        return false;
    *plain = (Bytes){opened, body.length};
    return true;
}

RsaKey *rsa_read(Arena *arena, const char *pem, const char *passphrase, const char **problem)
{
    BIO *source = arena_defer(arena, free_bio, BIO_new_mem_buf(pem, -1));
    /* Given no passphrase at all, OpenSSL would ask for one on the terminal. */
    char *phrase = arena_strdup(arena, passphrase ? passphrase : "");
    EVP_PKEY *key =
        arena_defer(arena, free_key, PEM_read_bio_PrivateKey(source, NULL, NULL, phrase));
    ERR_clear_error();

    if (!key && strstr(pem, "ENCRYPTED"))
        *problem = passphrase ? "the passphrase does not open the key"
                              : "the key is encrypted and there is no passphrase";
    else if (!key)
        *problem = "it is not a private key in PEM form";
    else if (!EVP_PKEY_is_a(key, "RSA") || EVP_PKEY_get_bits(key) < MIN_RSA_BITS)
        *problem = "it is not an RSA key of 2048 bits or more";
    else
        return key;
    return NULL;
}

Bytes rsa_fingerprint(Arena *arena, const RsaKey *key)
{
    int length = i2d_PUBKEY(key, NULL);
    require(length > 0, "encode a public key");
    unsigned char *der = arena_alloc(arena, (size_t)length);
    unsigned char *end = der;
    i2d_PUBKEY(key, &end);
    return crypto_sha256(arena, (Bytes){der, (size_t)length});
}

const char *rsa_sign_jwt(Arena *arena, RsaKey *key, const json_t *claims)
{
    const char *header = base64url_encode(arena, bytes_of("{\"alg\":\"RS256\",\"typ\":\"JWT\"}"));
    const char *payload = base64url_encode(arena, bytes_of(json_write(arena, claims, 0)));
    Bytes message = bytes_of(arena_printf(arena, "%s.%s", header, payload));

    size_t length = (size_t)EVP_PKEY_get_size(key);
    unsigned char *signature = arena_alloc(arena, length);
    EVP_MD_CTX *digest = arena_defer(arena, free_digest, EVP_MD_CTX_new());
    require(digest && EVP_DigestSignInit(digest, NULL, EVP_sha256(), NULL, key) &&
                EVP_DigestSign(digest, signature, &length, message.data, message.length),
            "sign a token");
    return arena_printf(arena, "%s.%s.%s", header, payload,
                        base64url_encode(arena, (Bytes){signature, length}));
}
