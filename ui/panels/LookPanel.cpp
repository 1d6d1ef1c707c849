#include "ui/panels/LookPanel.h"

#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/Model.h"
#include "runtime/assets/Sound.h"
#include "runtime/base/Text.h"
#include "runtime/map/Lights.h"
#include "ui/panels/LookFields.h"
#include "ui/widgets/WrappingLabel.h"

#include <QRegularExpression>

namespace brushwalk {
namespace {

Color colorOf(const Vec3& shares)
{
    const glm::u8vec3 bytes = glm::round(glm::clamp(shares, 0.0, 1.0) * 255.0);
    return {bytes.x, bytes.y, bytes.z};
}

class LookPanel : public QWidget {
public:
    explicit LookPanel(Document& document) : m_document(document)
    {
        m_form->addRow(heading(tr("Light")));
        addLight();
        m_form->addRow(m_unlit);
        addFog();
        m_form->addRow(heading(tr("Sky and avatar")));
        addSkyAndAvatar();
        m_form->addRow(heading(tr("Sound")));
        addMusic();
        m_form->addRow(m_caution);
        connect(&document, &Document::replaced, this, &LookPanel::display);
        connect(&document, &Document::changed, this, [this](const Touched& touched) {
            if (touched.look || m_shownRevision != m_document.map().entityRevision()) {
                display();
            }
        });
        display();
    }

private:
    void addRow(const char* name, const QString& label, QWidget* field, const QString& help)
    {
        field->setObjectName(name);
        field->setToolTip(help);
        m_form->addRow(label, field);
    }

    void addLight()
    {
        addRow("ambient", tr("Ambient"), m_ambient, tr("The light that falls everywhere, in shadows too."));
        addRow("sunColor", tr("Sun"), m_sunColor,
               tr("It shines from the open sky and through sky faces. Black is no sun."));
        addRow("sunYaw", tr("Sun's yaw"), m_sunYaw,
               tr("The direction towards the sun. 0 is up the Top view, and positive is to the left."));
        addRow("sunPitch", tr("Sun's height"), m_sunPitch, tr("Above the horizon, up to 90."));
        addBounces();
        m_form->addRow(QString(), m_reset);
        connect(m_ambient, &ColorField::edited, this,
                [this](Color color) { edit([&](Look& look) { look.ambient = color; }); });
        connect(m_sunColor, &ColorField::edited, this, [this](Color color) { editSun(&Sun::color, color); });
        connect(m_sunYaw, &NumberField::edited, this, [this](double yaw) { editSun(&Sun::yaw, wrapDegrees(yaw)); });
        connect(m_sunPitch, &NumberField::edited, this,
                [this](double pitch) { editSun(&Sun::pitch, std::clamp(pitch, -90.0, 90.0)); });
    }

    void addBounces()
    {
        m_bounces->setPlaceholderText(tr("none: classic light"));
        m_glow->setPlaceholderText(tr("material and strength"));
        addRow("bounces", tr("Bounces"), m_bounces,
               tr("<p>How often light bounces; 2 suits most levels. With no number, not even 0, the map keeps the "
                  "classic light: no shadows of props, and no probes for what moves.</p>"));
        addRow("skyLight", tr("Sky light"), m_skyLight,
               tr("<p>It comes from all of the open sky, and colours the plain sky. It needs a bounce.</p>"));
        addRow("glow", tr("Glow"), m_glow,
               tr("<p>Materials that glow, each with its strength, and commas between. With a bounce they light their "
                  "surroundings.</p>"));
        connect(m_bounces, &TextField::edited, this, [this](const QString& typed) {
            bool isNumber = false;
            const int count = typed.toInt(&isNumber);
            if (!typed.trimmed().isEmpty() && (!isNumber || count < 0 || count > Look::mostBounces)) {
                refuse(tr("bounces are a whole number from 0 to %1").arg(Look::mostBounces));
            } else {
                edit([&](Look& look) { look.bounces = isNumber ? std::optional(count) : std::nullopt; });
            }
        });
        connect(m_skyLight, &ColorField::edited, this, [this](Color color) {
            edit([&](Look& look) {
                look.skyLight = color;
                look.bounces = look.bounces > 0 ? look.bounces : Look::bouncesOfNewMaps;
            });
        });
        connect(m_glow, &TextField::edited, this, [this](const QString& typed) {
            if (typed.contains(QRegularExpression(R"( \d+,\d+\s*(,|$))"))) {
                refuse(tr("a comma parts two materials; write a strength with a point, as in 1.5"));
                return;
            }
            std::map<std::string, double> glow;
            for (const QString& entry : typed.split(',')) {
                const QString words = entry.simplified().toLower();
                bool hasStrength = words.contains(' ');
                const double strength = hasStrength ? words.section(' ', -1).toDouble(&hasStrength) : 0;
                if (hasStrength && (std::isnan(strength) || strength < 0 || strength > Look::strongestGlow)) {
                    refuse(tr("a glow's strength is from 0 to %1").arg(Look::strongestGlow));
                    return;
                }
                if (!words.isEmpty()) {
                    glow[(hasStrength ? words.section(' ', 0, -2) : words).toStdString()] = hasStrength ? strength : 1;
                }
            }
            edit([&](Look& look) { look.glow = glow; });
            for (const std::string& material : materialsInUse(m_document.map())) {
                glow.erase(lowerCase(material));
            }
            if (!glow.empty()) {
                m_caution->setText(
                    tr("No face has the material %1 yet.").arg(QString::fromStdString(glow.begin()->first)));
            }
        });
    }

    void addFog()
    {
        addRow("hasFog", tr("Fog"), m_hasFog, tr("What is far away fades to one colour."));
        addRow("fogColor", tr("Colour"), m_fogColor, tr("The colour of all that is beyond its end."));
        addRow("fogStart", tr("Start"), m_fogStart, tr("Nothing nearer than this is in the fog."));
        addRow("fogEnd", tr("End"), m_fogEnd, tr("Nothing further than this can be seen."));
        connect(m_hasFog, &QCheckBox::clicked, this, [this](bool isOn) {
            edit([&](Look& look) { look.fog = isOn ? std::optional(Fog{}) : std::nullopt; });
        });
        connect(m_fogColor, &ColorField::edited, this, [this](Color color) { editFog(&Fog::color, color); });
        connect(m_fogStart, &NumberField::edited, this, [this](double start) { editFog(&Fog::start, start); });
        connect(m_fogEnd, &NumberField::edited, this, [this](double end) { editFog(&Fog::end, end); });
    }

    template <typename Value>
    void editFog(Value Fog::* part, Value value)
    {
        Fog fog = m_document.map().look().fog.value_or(Fog{});
        fog.*part = value;
        if (fog.start >= 0 && fog.start < fog.end && fog.end <= Fog::furthest) {
            edit([&](Look& look) { look.fog = fog; });
        } else {
            refuse(tr("the fog starts at 0 or more, and ends beyond its start"));
        }
    }

    void displayBouncesAndFog(const Map& map)
    {
        const Look& look = map.look();
        m_bounces->display(look.bounces ? QString::number(*look.bounces) : QString());
        m_skyLight->display(look.skyLight.value_or(colorOf(daylightOf(map).skyColor)));
        QStringList glowing;
        for (const auto& [material, strength] : look.glow) {
            glowing.append(QString::fromStdString(material) + ' ' + QString::number(strength));
        }
        m_glow->display(glowing.join(", "));
        m_hasFog->setChecked(look.fog.has_value());
        for (QWidget* field : std::initializer_list<QWidget*>{m_fogColor, m_fogStart, m_fogEnd}) {
            m_form->setRowVisible(field, look.fog.has_value());
        }
        const Fog fog = look.fog.value_or(Fog{});
        m_fogColor->display(fog.color);
        m_fogStart->display(fog.start);
        m_fogEnd->display(fog.end);
    }

    void addSkyAndAvatar()
    {
        m_sky->setPlaceholderText(tr("the sky faces' material"));
        addRow("sky", tr("Sky"), m_sky,
               tr("<p>One cloud material, or six separated by commas for a skybox: west, east, up, down, north, south. "
                  "North is up the Top view.</p>"));
        addRow("avatar", tr("Avatar"), m_avatar,
               tr("<p>A glTF, GLB or OBJ model that faces +Z. It is scaled to the player's body, and seen from the "
                  "follow and top cameras.</p>"));
        connect(m_sky, &TextField::edited, this, [this](const QString& typed) {
            std::vector<std::string> names;
            for (const QString& name : typed.trimmed().isEmpty() ? QStringList() : typed.split(',')) {
                names.push_back(name.trimmed().toStdString());
            }
            if (names.size() > 1 && names.size() != 6) {
                refuse(tr("a sky is one material or six"));
            } else {
                edit([&](Look& look) { look.sky = names; });
            }
        });
        connect(m_avatar, &AssetField::edited, this, [this](const std::filesystem::path& path) {
            if (const Result<Model> model = path.empty() ? Model() : loadModel(path); !model) {
                refuse(QString::fromStdString(model.error().text()));
            } else {
                edit([&](Look& look) { look.avatar = path; });
            }
        });
    }

    void addMusic()
    {
        addRow("music", tr("Music"), m_music, tr("A WAV or Ogg file that loops while the level is played."));
        connect(m_music, &AssetField::edited, this, [this](const std::filesystem::path& path) {
            if (const Result<std::string> sound = path.empty() ? std::string() : readSoundFile(path); !sound) {
                refuse(QString::fromStdString(sound.error().text()));
            } else {
                edit([&](Look& look) { look.music = path; });
            }
        });
    }

    /// The sun in effect, which may come from an imported map's worldspawn.
    Sun sun() const
    {
        const Daylight daylight = daylightOf(m_document.map());
        const Vec3& towards = daylight.towardsSun;
        return m_document.map().look().sun.value_or(
            Sun{std::round(yawOf(towards)), std::round(atan2Degrees(towards.y, glm::length(horizontal(towards)))),
                colorOf(daylight.sunColor)});
    }

    template <typename Value>
    void editSun(Value Sun::* part, Value value)
    {
        Sun changed = sun();
        changed.*part = value;
        edit([&](Look& look) { look.sun = changed; });
    }

    void edit(const std::function<void(Look&)>& change)
    {
        Look look = m_document.map().look();
        change(look);
        m_document.edit(tr("Change Look"), {.look = look});
        display();
    }

    void refuse(const QString& reason)
    {
        display();
        m_caution->setText(tr("Not changed: %1.").arg(reason));
    }

    void display()
    {
        const Map& map = m_document.map();
        const Look& look = map.look();
        const Sun shining = sun();
        m_shownRevision = map.entityRevision();
        m_form->setRowVisible(m_unlit, !isLit(map));
        m_reset->setEnabled(givesLight(look));
        displayBouncesAndFog(map);
        m_ambient->display(colorOf(daylightOf(map).ambient));
        m_sunColor->display(shining.color);
        m_sunYaw->display(shining.yaw);
        m_sunPitch->display(shining.pitch);
        QStringList names;
        std::ranges::transform(look.sky, std::back_inserter(names), &QString::fromStdString);
        m_sky->display(names.join(", "));
        m_avatar->display(look.avatar, map.folder);
        m_music->display(look.music, map.folder);
        m_caution->clear();
    }

    Document& m_document;
    std::int64_t m_shownRevision = -1;
    QFormLayout* m_form = compactForm(this);
    QLabel* m_unlit = new WrappingLabel(
        tr("The level is unlit until it has a lamp, or an ambient light, a sun, a sky light or a glow is set."));
    ColorField* m_ambient = new ColorField;
    ColorField* m_sunColor = new ColorField;
    NumberField* m_sunYaw = new NumberField("°", 15);
    NumberField* m_sunPitch = new NumberField("°", 5);
    TextField* m_bounces = new TextField;
    ColorField* m_skyLight = new ColorField;
    TextField* m_glow = new TextField;
    QCheckBox* m_hasFog = new QCheckBox;
    ColorField* m_fogColor = new ColorField;
    NumberField* m_fogStart = new NumberField({}, 128);
    NumberField* m_fogEnd = new NumberField({}, 256);
    QToolButton* m_reset = textButton("resetLight", tr("Back to the Defaults"), [this] {
        edit([](Look& look) {
            look.ambient.reset();
            look.sun.reset();
            look.skyLight.reset();
            look.glow.clear();
        });
    });
    TextField* m_sky = new TextField;
    AssetField* m_avatar = new AssetField(AssetField::Kind::Model);
    AssetField* m_music = new AssetField(AssetField::Kind::Sound);
    QLabel* m_caution = caution();
};

} // namespace

QWidget* makeLookPanel(Workspace& workspace)
{
    return new LookPanel(workspace.document);
}

} // namespace brushwalk
