#pragma once

#include "core/base/error.h"

namespace lacquer::batch {

/// What was asked for is wrong in itself, whatever the files hold.
class UsageError : public Error {
public:
    using Error::Error;
};

} // namespace lacquer::batch
