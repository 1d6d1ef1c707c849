#include "runtime/assets/Mdl.h"
#include "editor/formats/fgd/ModelExpression.h"
#include "tests/runtime/assets/GameFolder.h"
#include "tests/runtime/assets/SampleMdl.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::mdlSuite {

class MdlTest : public QObject {
    Q_OBJECT

private slots:
    void aModelStandsUprightAndFacesItsFront()
    {
        for (const bool inGroups : {false, true}) {
            const Model model = decodeMdl(sampleMdl(inGroups).toStdString(), {});
            QCOMPARE(model.bounds().min, Vec3(0, 0, 5));
            QCOMPARE(model.bounds().max, Vec3(2, 4, 5));
            QCOMPARE(Vec3(model.parts.at(0).vertices.at(0).normal), Vec3(0, 0, 1));
        }
    }

    void aModelInAPakTakesTheGamesPalette()
    {
        const GameFolder game({{"pak0.pak", samplePak({{"gfx/palette.lmp", samplePalette()}})},
                               {"pak1.pak", samplePak({{"progs/Dog.mdl", sampleMdl()}})}});
        const Result<Model> model = loadMdl(findGameModel(game.emptyMap(), "progs/dog.mdl"));
        VERIFY_OK(model);
        QCOMPARE(model->parts.at(0).image.pixelColor(0, 0), QColor(0, 255, 7));
    }

    void aModelThatIsCutShortIsRefused()
    {
        const std::string whole = sampleMdl().toStdString();
        for (std::size_t length = 0; length < whole.size(); ++length) {
            QVERIFY(!readingFile({}, [&] { return decodeMdl(whole.substr(0, length), {}); }));
        }
    }
};

REGISTER_SUITE(MdlTest);

} // namespace brushwalk::test::mdlSuite

#include "MdlTest.moc"
