/* A QEMU plugin that counts the guest's instructions into the first word of a shared file.
 *
 * The guest maps the same file, so it can read the count and reset it. This is version 1 of the plugin
 * interface (QEMU 7.2), declared here because Debian does not package its header. The plugin uses no
 * system header either, so that it loads under a C library other than the compiler's.
 */

typedef unsigned long long u64;
struct block;

enum { READ_WRITE = 2, PROTECT_READ_WRITE = 3, MAP_SHARED = 1, INLINE_ADD = 0 };

int open(const char *path, int flags, ...);
void *mmap(void *address, unsigned long length, int protection, int flags, int file, long offset);
unsigned long qemu_plugin_tb_n_insns(const struct block *block);
void qemu_plugin_register_vcpu_tb_trans_cb(u64 id, void (*callback)(u64, struct block *));
void qemu_plugin_register_vcpu_tb_exec_inline(struct block *block, int operation, void *word, u64 amount);

int qemu_plugin_version = 1;
static u64 *count;

static void on_translation(u64 id, struct block *block)
{
    qemu_plugin_register_vcpu_tb_exec_inline(block, INLINE_ADD, count, qemu_plugin_tb_n_insns(block));
}

/* The one argument is "shared=PATH". */
int qemu_plugin_install(u64 id, const void *info, int argc, char **argv)
{
    if (argc != 1)
        return 1;
    int file = open(argv[0] + sizeof "shared=" - 1, READ_WRITE);
    count = mmap(0, sizeof *count, PROTECT_READ_WRITE, MAP_SHARED, file, 0);
    if (count == (void *)-1)
        return 1;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}
