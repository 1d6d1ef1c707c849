#pragma once

#include "runtime/geometry/Vector.h"
#include "runtime/play/KeyboardLayout.h"

#include <QString>

#include <vector>

namespace brushwalk {

/// One of the keys that fly the editor's camera.
struct FlyKey {
    /// In the settings file.
    const char* name;
    QString text;
    /// Right, up and forwards, as `FlyCamera::fly` takes them.
    Vec3 direction;
    /// On the keyboard; 0 for no key.
    int position;

    /// Empty for no key.
    QString label(const KeyboardLayout& layout) const;
};

/// As the user has chosen them: forward, left, back, right, up and down.
std::vector<FlyKey> flyKeys();
/// Takes the position from any other fly key, and returns the text of that one. Position 0 unbinds.
QString chooseFlyKey(const FlyKey& key, int position);
void restoreDefaultFlyKeys();

/// For the status line: "WASD, Q, X: fly".
QString flyKeysHint(const KeyboardLayout& layout);

} // namespace brushwalk
