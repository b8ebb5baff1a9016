// Runs each program in a process of its own, and prints its seed and its result.
// With --trace, it also prints every note.
#include "driver.h"

#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { rounds = 12, cpu_limit_s = 2, poison = 0xa5 };

unsigned long input, sum;
int trips, hand_overs_left, other_thread_has_turn;
const long integers[16] = {0,
                           -1,
                           256,
                           257,
                           -6,
                           INT_MAX,
                           INT_MIN,
                           1L << 30,
                           1L << 32,
                           UINT_MAX,
                           (1L << 53) + 1,
                           1L << 60,
                           LONG_MAX,
                           LONG_MIN,
                           -(1L << 31) - 1,
                           3037000500};
const double reals[16] = {0.0,   -0.0,   1.0,    -1.0,   0.1,    -2.5,    NAN,       INFINITY,
                          1e308, 5e-324, 0x1p31, 0x1p53, 0x1p63, -0x1p63, -INFINITY, 2147483647.5};

static unsigned long result, choices;
static long live_blocks;
static int tracing;

// glibc's allocator, with a count of blocks to show leaks and poison to show a use after free.
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void __libc_free(void *);

void *malloc(size_t size) {
  live_blocks++;
  return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
  live_blocks++;
  return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
  live_blocks += !block;
  return __libc_realloc(block, size);
}

void free(void *block) {
  if (!block)
    return;
  live_blocks--;
  memset(block, poison, malloc_usable_size(block));
  __libc_free(block);
}

void note(unsigned long value) {
  result = ((result ^ value) * 0xff51afd7ed558ccdul + sum) * 31 + (result >> 29);
  if (tracing)
    printf("%ld after %lx\n", value, sum);
}

static unsigned long next_random(void) {
  choices = choices * 6364136223846793005ul + 1442695040888963407ul;
  return choices >> 24;
}

unsigned choose(unsigned limit) {
  return next_random() % limit;
}

static void *second_thread(void *unused) {
  for (;; usleep(100))
    if (__atomic_load_n(&other_thread_has_turn, __ATOMIC_ACQUIRE)) {
      meddle();
      __atomic_store_n(&other_thread_has_turn, 0, __ATOMIC_RELEASE);
    }
  return unused;
}

static void run(const struct program *program) {
  setrlimit(RLIMIT_CPU, &(struct rlimit){cpu_limit_s, cpu_limit_s});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  // libstdc++ counts without atomics until there is a second thread.
  if (program->seed % 2) {
    pthread_t thread;
    pthread_create(&thread, NULL, second_thread, NULL);
    hand_overs_left = 2;
  }
  choices = program->seed;
  live_blocks = 0;
  for (int round = 0; round < rounds; round++) {
    input = next_random();
    trips = (round + 4) % 5;
    program->run();
    note(round);
  }
  note(live_blocks);
  printf("%ld %016lx\n", program->seed, result);
}

int main(int argc, char **argv) {
  static char line[BUFSIZ];
  setvbuf(stdout, line, _IOLBF, sizeof line);
  tracing = argc > 1 && strcmp(argv[1], "--trace") == 0;
  set_up();
  for (const struct program *program = programs; program->run; program++) {
    if (fork() == 0) {
      run(program);
      _exit(0);
    }
    int status;
    wait(&status);
    if (status != 0)
      printf("%ld signal %d\n", program->seed, WTERMSIG(status));
  }
}
