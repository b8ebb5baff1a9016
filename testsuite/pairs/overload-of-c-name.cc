// The program's own overload of a C function's name is not harmless.
#include <memory>

struct Transaction {
  std::shared_ptr<int> row;
};
void abort(Transaction &transaction);

int cancel(Transaction &transaction) {
  // { dg-missed "abort.. is defined in another file" .+1 }
  const auto keep = transaction.row;
  abort(transaction);
  return *keep;
}
