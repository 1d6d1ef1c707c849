#include "ui/views/FlyKeys.h"

#include "editor/session/EditorSettings.h"
#include "runtime/play/Bindings.h"

namespace brushwalk {
namespace {

QString flyKeySetting(const FlyKey& key)
{
    return QString("fly/") + key.name;
}

} // namespace

QString FlyKey::label(const KeyboardLayout& layout) const
{
    return Control{Control::Device::Key, position}.label(layout);
}

std::vector<FlyKey> flyKeys()
{
    std::vector<FlyKey> keys{{"forward", QObject::tr("Fly Forward"), {0, 0, 1}, Qt::Key_W},
                             {"left", QObject::tr("Fly Left"), {-1, 0, 0}, Qt::Key_A},
                             {"back", QObject::tr("Fly Back"), {0, 0, -1}, Qt::Key_S},
                             {"right", QObject::tr("Fly Right"), {1, 0, 0}, Qt::Key_D},
                             {"up", QObject::tr("Fly Up"), {0, 1, 0}, Qt::Key_Q},
                             {"down", QObject::tr("Fly Down"), {0, -1, 0}, Qt::Key_X}};
    const EditorSettings settings;
    for (FlyKey& key : keys) {
        if (const QVariant chosen = settings.value(flyKeySetting(key)); chosen.isValid()) {
            const std::optional<Control> control = Control::named(chosen.toString());
            key.position = control && control->device == Control::Device::Key ? control->code : 0;
        }
    }
    return keys;
}

QString chooseFlyKey(const FlyKey& key, int position)
{
    QString loser;
    EditorSettings settings;
    for (const FlyKey& other : flyKeys()) {
        if (position != 0 && other.position == position && other.direction != key.direction) {
            settings.setValue(flyKeySetting(other), "");
            loser = other.text;
        }
    }
    settings.setValue(flyKeySetting(key), Control{Control::Device::Key, position}.name());
    return loser;
}

void restoreDefaultFlyKeys()
{
    EditorSettings().remove("fly");
}

QString flyKeysHint(const KeyboardLayout& layout)
{
    QStringList labels;
    for (const FlyKey& key : flyKeys()) {
        labels.append(key.label(layout));
    }
    // Four letters read as one word, which names such as "PgUp" do not.
    const QStringList level = labels.first(4);
    if (std::ranges::all_of(level, [](const QString& label) { return label.size() == 1; })) {
        labels = QStringList(level.join("")) + labels.sliced(4);
    }
    labels.removeAll("");
    return QObject::tr("%1: fly").arg(labels.join(", "));
}

} // namespace brushwalk
