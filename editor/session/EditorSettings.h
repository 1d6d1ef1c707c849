#pragma once

#include <QSettings>

namespace brushwalk {

/// What the editor remembers from one run to the next, in `brushwalk/editor.ini` under the user's configuration folder.
class EditorSettings : public QSettings {
public:
    EditorSettings() : QSettings(IniFormat, UserScope, "brushwalk", "editor") {}
};

} // namespace brushwalk
