#include "base/threads.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

// Idle workers spin by default, on cores that software GL needs. This runs before the statically
// linked OpenMP runtime reads its environment.
[[gnu::constructor(101)]] static void let_idle_workers_sleep(void) {
    setenv("OMP_WAIT_POLICY", "passive", 0);
}

void threads_use(int count) {
    omp_set_num_threads(count > 0 ? count : MIN(omp_get_num_procs(), THREADS_MAX));
}

// On Linux each thread has a niceness of its own, and passes it on to those it starts.
void threads_give_way(void) {
    enum { NICER_BY = 10 };
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, (id_t)gettid()) + NICER_BY);
}
