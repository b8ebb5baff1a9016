// A method two calls down clears the vector that held the only other reference.
// { dg-do run }
#include <boost/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <cstdio>
#include <vector>

struct Job;
using Queue = std::vector<boost::intrusive_ptr<Job>>;

__attribute__((noinline)) static void cancel_all(Queue &q);

struct Job : boost::intrusive_ref_counter<Job, boost::thread_unsafe_counter> {
  int id;
  Queue *home;
  Job(int i, Queue *q) : id(i), home(q) {}
  ~Job() { std::printf("job %d destroyed\n", id); }
  __attribute__((noinline)) void run() const {
    if (id == 2)
      cancel_all(*home);
  }
};

static void cancel_all(Queue &q) {
  q.clear();
}

__attribute__((noinline)) void run_all(const Queue &q) {
  for (size_t i = 0; i < q.size(); ++i) {
#ifdef NAIVE
    Job *job = q[i].get();
#else
    boost::intrusive_ptr<Job> job = q[i];
#endif
    job->run();
    std::printf("slot %zu finished\n", i);
  }
}

int main() {
  Queue q;
  for (int id = 1; id <= 3; ++id)
    q.emplace_back(new Job(id, &q));
  run_all(q);
}
