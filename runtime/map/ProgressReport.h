#pragma once

#include <functional>

namespace brushwalk {

/// Long work calls it with the share done, which rises from 0 to 1, and stops once it returns false. It may be empty.
using ProgressReport = std::function<bool(double)>;

} // namespace brushwalk
