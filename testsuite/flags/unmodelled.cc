// A file that uses no modelled library compiles to the same object, even if it counts references.
// { dg-do assemble }
// { dg-options "-g -gno-record-gcc-switches -fchecking=0" }
// { dg-final { check-unchanged } }
#include <map>
#include <string>
#include <vector>

struct counted {
  int references = 1;
  std::string name;
};

int total_length(const std::vector<counted *> &all, std::map<int, std::string> &names) {
  int total = 0;
  for (counted *one : all) {
    one->references++;
    names[total] = one->name;
    total += one->name.size();
    if (--one->references == 0)
      delete one;
  }
  return total;
}
