#pragma once

#include "runtime/parts/PartSource.h"

namespace brushwalk {

Part itemPart(const PartSource& source);
Part checkpointPart(const PartSource& source);
Part counterPart(const PartSource& source);
Part relayPart(const PartSource& source);
Part flagPart(const PartSource& source);

} // namespace brushwalk
