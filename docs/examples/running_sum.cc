// An Octave function. Each non-const element access checks whether the array is shared.
#include <octave/oct.h>

DEFUN_DLD(running_sum, args, , "running_sum (X): each element plus those before it") {
  NDArray values = args(0).array_value();
  const octave_idx_type count = values.numel();
  for (octave_idx_type i = 1; i < count; ++i)
    values(i) += values(i - 1);
  return octave_value(values);
}
