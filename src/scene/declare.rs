//! The macros that turn the table of keys into types.

/// Declares [`Scene`](super::Scene), a struct for each of its sections, the options of each stage of the
/// pipeline, and [`PARAMETERS`](super::PARAMETERS).
macro_rules! parameters {
    ($(
        $(#[doc = $section_doc:literal])+
        $section:ident: $Section:ident {$(
            $(#[doc = $doc:literal])+
            $field:ident: $Type:ty = $default:expr => $stage:ident, $meta:expr;
        )+}
    )+) => {
        /// Every setting. [`Scene::default`] is the demo.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Scene {
            $($(#[doc = $section_doc])+ pub $section: $Section,)+
        }

        $(
            $(#[doc = $section_doc])+
            #[derive(Clone, Debug, PartialEq)]
            pub struct $Section {
                $($(#[doc = $doc])+ pub $field: $Type,)+
            }

            impl Default for $Section {
                fn default() -> Self {
                    Self { $($field: $default,)+ }
                }
            }
        )+

        /// Every scene key.
        pub static PARAMETERS: &[Parameter] = &[$($(Parameter {
            key: concat!(stringify!($section), ".", stringify!($field)),
            stage: PipelineStage::$stage,
            meta: $meta,
            control: <$Type as SettingValue>::CONTROL,
            doc: concat!($($doc),+),
            read: |scene, value, range| {
                scene.$section.$field = SettingValue::read(value, range)?;
                Ok(())
            },
            write: |scene| SettingValue::write(&scene.$section.$field),
            copy: |from, to| to.$section.$field.clone_from(&from.$section.$field),
            differs: |one, other| one.$section.$field != other.$section.$field,
        },)+)+];

        sort_by_stage!([] [] [] [] [] $($($stage($section.$field: $Type))+)+);
    };
}

/// Moves one key at a time into the list of its stage, then declares a struct for each list.
macro_rules! sort_by_stage {
    ([$($keys:tt)*] $world:tt $route:tt $path:tt $line:tt Level $key:tt $($rest:tt)*) => {
        sort_by_stage!([$($keys)* $key] $world $route $path $line $($rest)*);
    };
    ($level:tt [$($keys:tt)*] $route:tt $path:tt $line:tt World $key:tt $($rest:tt)*) => {
        sort_by_stage!($level [$($keys)* $key] $route $path $line $($rest)*);
    };
    ($level:tt $world:tt [$($keys:tt)*] $path:tt $line:tt Route $key:tt $($rest:tt)*) => {
        sort_by_stage!($level $world [$($keys)* $key] $path $line $($rest)*);
    };
    ($level:tt $world:tt $route:tt [$($keys:tt)*] $line:tt Path $key:tt $($rest:tt)*) => {
        sort_by_stage!($level $world $route [$($keys)* $key] $line $($rest)*);
    };
    ($level:tt $world:tt $route:tt $path:tt [$($keys:tt)*] Line $key:tt $($rest:tt)*) => {
        sort_by_stage!($level $world $route $path [$($keys)* $key] $($rest)*);
    };
    ($level:tt $world:tt $route:tt $path:tt $line:tt Output $key:tt $($rest:tt)*) => {
        sort_by_stage!($level $world $route $path $line $($rest)*);
    };
    ($level:tt $world:tt $route:tt $path:tt $line:tt) => {
        stage_options!(LevelOptions $level);
        stage_options!(WorldOptions $world);
        stage_options!(RouteOptions $route);
        stage_options!(PathOptions $path);
        stage_options!(LineOptions $line);
    };
}

macro_rules! stage_options {
    ($Options:ident [$(($section:ident.$field:ident: $Type:ty))+]) => {
        /// All the keys that one stage of the pipeline can read, and so the key of its cache.
        #[derive(Clone, Debug, PartialEq)]
        pub struct $Options {
            $(
                #[doc = concat!("`", stringify!($section), ".", stringify!($field), "`")]
                pub $field: $Type,
            )+
        }

        impl From<&Scene> for $Options {
            fn from(scene: &Scene) -> Self {
                Self { $($field: Clone::clone(&scene.$section.$field),)+ }
            }
        }
    };
}

pub(super) use {parameters, sort_by_stage, stage_options};
