#pragma once

#include "runtime/map/Color.h"
#include "ui/widgets/Fields.h"

#include <filesystem>

namespace brushwalk {

/// A colour typed as `#rrggbb` or by name, with a swatch that opens a chooser.
class ColorField : public QWidget {
    Q_OBJECT

public:
    ColorField();
    void display(Color color);

signals:
    void edited(brushwalk::Color color);

private:
    void take(const QColor& color);

    TextField* m_text = new TextField;
    QToolButton* m_swatch = new QToolButton;
    Color m_color;
};

/// A model's, a sound's or a prefab's path, typed from the map's folder or chosen in a dialog.
class AssetField : public QWidget {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Model, Sound, Prefab };

    explicit AssetField(Kind kind);
    void display(const std::filesystem::path& path, const std::filesystem::path& folder);

signals:
    /// The path is absolute, or empty for no file.
    void edited(const std::filesystem::path& path);

private:
    TextField* m_text = new TextField;
    /// The user has picked or typed it, so an export may pack it.
    void choose(const std::filesystem::path& path);

    std::filesystem::path m_folder;
};

} // namespace brushwalk
