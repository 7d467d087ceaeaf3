//! Images that are missing, broken or huge, and what a screenshot may read.

use image::{ImageFormat, RgbImage};
use wayline::internals::art::Window;
use wayline::internals::level::LevelArt;
use wayline::internals::picture::Picture;

use super::{BLUE, Folder, GREEN, layer, read};

fn put_level_with_blue_corner(folder: &Folder) {
    folder.put_level(&layer("Corner", "", |x, y| if x + y == 0 { 3 } else { 0 }));
}

/// The header of a bitmap of `side` by `side` pixels, with none of them.
fn bitmap_header(side: u32) -> Vec<u8> {
    let fields = [54, 0, 54, 40, side, side, 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
    b"BM".iter().copied().chain(fields.into_iter().flat_map(u32::to_le_bytes)).collect()
}

#[test]
fn a_bad_image_costs_only_its_tiles_and_a_bad_backdrop_is_an_error() {
    let folder = Folder::new();
    put_level_with_blue_corner(&folder);
    let whole = std::fs::read(folder.path("blue.png")).unwrap();
    for (content, cause) in [
        (None, "No such file"),
        (Some(whole[..whole.len() - 20].to_vec()), "truncated"),
        (Some(b"<html>".to_vec()), "not a PNG, JPEG"),
        (Some(b"version https://git-lfs.github.com/spec/v1".to_vec()), "git lfs pull"),
        (Some(bitmap_header(40_000)), "40000 x 40000 pixels is past the limit"),
        (Some(bitmap_header(16_000)), "past the limit of 134217728 pixels"),
    ] {
        _ = std::fs::remove_file(folder.path("blue.png"));
        if let Some(content) = content {
            folder.put("blue.png", content);
        }
        folder.run("render level.tmx -o a.png --only art").expect(0, "blue.png is left out").expect(0, cause);
        assert_eq!(folder.picture("a.png").pixel(4, 4), GREEN, "{cause}");
        folder
            .run("render -o b.png --set stage.backdrop=blue.png")
            .expect(2, "stage.backdrop: blue.png")
            .expect(2, cause);
        assert!(!folder.path("b.png").exists());
        // What draws nothing opens no image.
        let export = folder.run("export level.tmx -o a.csv --set stage.backdrop=blue.png").expect(0, "");
        assert!(!export.err.contains("blue.png"));
    }
}

#[test]
fn images_that_fail_alike_share_a_notice() {
    let folder = Folder::new();
    put_level_with_blue_corner(&folder);
    let level = read(&folder.put("maps/level.tmx", folder.text("level.tmx")));
    assert!(
        level.notices.len() == 1 && level.notices[0].contains("from blue.png, sheet.png is"),
        "{level:?}"
    );
}

#[test]
fn each_format_is_told_by_its_content() {
    let folder = Folder::new();
    let image = RgbImage::from_pixel(16, 8, [200, 100, 50].into());
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Gif]
    {
        image.save_with_format(folder.path("picture.png"), format).unwrap();
        let picture =
            LevelArt::read_picture(&folder.path("picture.png")).unwrap().art.unwrap().picture().unwrap();
        assert_eq!([picture.width, picture.height], [16, 8]);
        assert!(
            crate::frames::rig::color_difference(picture.pixel(9, 3), [200, 100, 50, 255]) <= 3,
            "{format:?}"
        );
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    let folder = Folder::new();
    RgbImage::new(16, 8).save(folder.path("a.jpg")).unwrap();
    let plain = std::fs::read(folder.path("a.jpg")).unwrap();
    // One Exif entry: the orientation, a quarter turn.
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = folder.put("a.jpg", [&plain[..2], exif, &plain[2..]].concat());
    assert_eq!(LevelArt::read_picture(&turned).unwrap().art.unwrap().frame.size().to_array(), [8.0, 16.0]);
}

#[test]
fn wild_numbers_in_a_level_give_art_or_a_notice() {
    let folder = Folder::new();
    folder.put_picture("sheet.png", &Picture::filled([60, 40], GREEN));
    let text = include_str!("../../../../fuzz/seeds/tiled/art.tmx");
    let values: Vec<&str> = text.split('"').collect();
    for index in (1..values.len()).step_by(2) {
        for wild in ["0", "-1", "1e-9", "4e9", "-1e300", "NaN", "inf", "4294967295"] {
            let mut changed = values.clone();
            changed[index] = wild;
            let level = read(&folder.put("a.tmx", changed.join("\"")));
            let Some(art) = &level.art else {
                assert!(!level.notices.is_empty());
                continue;
            };
            for level in [0, 3, 22] {
                let patch = art.compose(Window { corner: [-9, -9].into(), size: [40, 40].into(), level });
                assert!(patch.packed().iter().all(|texel| texel[3] < 255), "{}{wild}", values[index - 1]);
            }
        }
    }
}

#[test]
fn art_alone_is_refused_where_it_cannot_be_drawn() {
    let folder = Folder::new();
    put_level_with_blue_corner(&folder);
    folder.put("room.txt", crate::app::ROOM);
    folder.run("render room.txt -o a.png --only art").expect(2, "room.txt: there is no art");
    folder.run("render level.tmx -o a.gif --only art").expect(2, "png");
    folder.run("render level.tmx -o a.png --only art --size 9x9").expect(2, "takes no --size");
    for only in ["art", "everything"] {
        folder.run(&format!("render level.tmx -o blue.png --only {only}")).expect(2, "would overwrite");
    }
    folder.put("wide.tmx", folder.text("level.tmx").replacen("tilewidth=\"8\"", "tilewidth=\"2000\"", 1));
    folder.run("render wide.tmx -o a.png --only art").expect(2, "16000 x 32 pixels");
}

#[test]
fn sprites_that_lie_too_deep_are_refused() {
    let object = r#"<object gid="3" y="32" width="64" height="32"/>"#;
    let level = |count| format!(r#"<objectgroup name="Heap">{}</objectgroup>"#, object.repeat(count));
    assert!(read(&Folder::new().put_level(&level(200))).art.is_some());
    let deep = read(&Folder::new().put_level(&level(300)));
    assert!(deep.art.is_none() && deep.notices[0].contains("more than 256 deep"), "{deep:?}");
}

#[test]
fn a_screenshot_holds_no_art_and_no_path_and_draws_only_what_is_beside_it() {
    let folder = Folder::new();
    put_level_with_blue_corner(&folder);
    let backdrop = folder.put_picture("private/floor.png", &Picture::filled([8, 8], BLUE));
    folder.ok(&format!("render level.tmx -o a.png --size 64x32 --set stage.backdrop={}", backdrop.display()));
    let record = folder.picture("a.png").scene.unwrap();
    assert!(
        record.contains("\"floor.png\"") && !record.contains(['/', '\\']) && record.len() < 600,
        "{record}"
    );
    folder.run("render a.png -o b.png").expect(0, "floor.png is not beside the picture");
    folder.ok("render a.png -o b.png --set stage.backdrop=private/floor.png");
    assert_eq!(folder.picture("a.png").rgba, folder.picture("b.png").rgba);

    folder.ok("render level.tmx -o a.png --size 64x32");
    assert!(!folder.run("render a.png -o b.png").expect(0, "").err.contains("art"));
    assert_eq!(folder.picture("a.png"), folder.picture("b.png"));

    folder.put("posted/level.tmx", folder.text("level.tmx").replace("source=\"", "source=\"../"));
    folder.ok("render posted/level.tmx -o posted/a.png --size 64x32");
    folder.run("render posted/a.png -o b.png").expect(0, "outside the picture's folder");
    assert!(folder.picture("b.png").scene.unwrap().contains("art = false"));
    folder.run("render posted/a.png -o b.png --only art").expect(0, "no such file inside").expect(0, "blank");
    folder.ok("render posted/a.png -o b.png --set map.file=posted/level.tmx");
    assert_eq!(folder.picture("posted/a.png").rgba, folder.picture("b.png").rgba);
}
