// Files that appear whole or not at all, and names that two jobs cannot both take.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/claim.h"
#include "base/file_writer.h"
#include "support/support.h"

static bool is_like_fat;

// Takes the place of the C library's, to stand in for a file system that has no nameless files.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int open(const char *path, int flags, ...) {
    if (is_like_fat && (flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags, 0666);
}

static void die_while_writing(const char *path) {
    const pid_t child = fork();
    if (child == 0) {
        FileWriter writer;
        Error error;
        raise(file_begin(&writer, path, &error) ? SIGKILL : SIGTERM);
    }
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(WTERMSIG(status), SIGKILL);
}

TEST(a_kill_leaves_nothing_behind) {
    mkdir("plain", 0700);
    die_while_writing("plain/a");
    assert_int_equal(count_files("plain"), 0);
}

TEST(where_a_kill_must_leave_a_file_the_next_write_removes_it) {
    is_like_fat = true;
    mkdir("f[a]t*", 0700);
    FileWriter slow;
    Error error;
    assert_true(file_begin(&slow, "f[a]t*/slow", &error));
    die_while_writing("f[a]t*/a");
    assert_int_equal(count_files("f[a]t*"), 2);
    assert_true(file_write("f[a]t*/b", (Bytes){(const uint8_t *)"b", 1}, &error));
    assert_true(file_end(&slow, true, &error));
    assert_int_equal(count_files("f[a]t*"), 2);
    assert_true(file_exists("f[a]t*/slow") && file_exists("f[a]t*/b"));
    is_like_fat = false;
}

TEST(a_file_is_replaced_whole_with_its_mode_unless_it_is_read_only) {
    const Bytes text = {(const uint8_t *)"new", 3};
    Error error;
    chmod(write_text("old", "old"), 0600);
    const uint64_t stamp = file_stamp("old");
    assert_true(file_write("old", text, &error) && file_holds("old", text));
    assert_int_not_equal(file_stamp("old"), stamp);
    struct stat status;
    stat("old", &status);
    assert_int_equal(status.st_mode & 0777, 0600);
    chmod("old", 0444);
    assert_false(file_write("old", text, &error));
    assert_contains(error.message, "read-only");
}

TEST(a_claimed_name_is_not_given_twice_until_it_is_released) {
    write_text("take-1.mp4", "");
    Claim first = claim_new_name("take", ".mp4");
    Claim second = claim_new_name("./take", ".mp4");
    assert_string_equal(first.path, "take-2.mp4");
    assert_string_equal(second.path, "./take-3.mp4");
    claim_release(&first);
    assert_true(claim_take(&first, "take-2.mp4"));
    claim_release(&first);
    claim_release(&second);
}

TEST(an_empty_file_holds_nothing_and_no_more) {
    assert_true(file_holds(write_text("empty", ""), (Bytes){}));
    assert_false(file_holds("empty", (Bytes){(const uint8_t *)"a", 1}));
}

RUN_TESTS(CASE(an_empty_file_holds_nothing_and_no_more), CASE(a_kill_leaves_nothing_behind),
          CASE(where_a_kill_must_leave_a_file_the_next_write_removes_it),
          CASE(a_file_is_replaced_whole_with_its_mode_unless_it_is_read_only),
          CASE(a_claimed_name_is_not_given_twice_until_it_is_released))
