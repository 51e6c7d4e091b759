//! Safetensors files of 32-bit floats, with a header and a checksum.
//!
//! The metadata has one key, `fairboard`, since several would be written in any order. Its value is JSON.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const KEY: &str = "fairboard";

/// The version of the files' layout, and of what their weights mean. Every released format must go on being read.
const FORMAT: u32 = 1;

/// Why some bytes are not a model or a checkpoint, or not one for this game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub(super) String);

impl ModelError {
    pub(super) fn damaged(detail: impl std::fmt::Display) -> ModelError {
        ModelError(format!("the file is damaged: {detail}"))
    }
}

pub(super) struct Tensor {
    pub(super) name: String,
    pub(super) shape: Vec<usize>,
    pub(super) numbers: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    format: u32,
    /// The CRC-32 of the content as JSON, and then of each tensor's name, shape and bytes, in order of name.
    #[serde(default)]
    checksum: u32,
    #[serde(flatten)]
    content: serde_json::Map<String, Value>,
}

fn checksum(content: &serde_json::Map<String, Value>, tensors: &mut [(String, TensorView)]) -> u32 {
    tensors.sort_by(|one, other| one.0.cmp(&other.0));
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(Value::Object(content.clone()).to_string().as_bytes());
    for (name, view) in tensors {
        hasher.update(format!("{name}{:?}", view.shape()).as_bytes());
        hasher.update(view.data());
    }
    hasher.finalize()
}

/// The bytes of a file. `header` must be a struct, and each tensor must have as many numbers as its shape says.
pub(super) fn write(header: &impl Serialize, tensors: &[Tensor]) -> Vec<u8> {
    const WRITABLE: &str = "the learner's own headers and tensors can be written";
    let bytes: Vec<Vec<u8>> =
        tensors.iter().map(|tensor| tensor.numbers.iter().flat_map(|number| number.to_le_bytes()).collect()).collect();
    let mut views: Vec<_> = std::iter::zip(tensors, &bytes)
        .map(|(tensor, bytes)| {
            (tensor.name.clone(), TensorView::new(Dtype::F32, tensor.shape.clone(), bytes).expect(WRITABLE))
        })
        .collect();
    let content = serde_json::to_value(header).and_then(serde_json::from_value).expect(WRITABLE);
    let envelope = Envelope { format: FORMAT, checksum: checksum(&content, &mut views), content };
    let metadata = HashMap::from([(KEY.to_owned(), serde_json::to_string(&envelope).expect(WRITABLE))]);
    safetensors::serialize(views, Some(metadata)).expect(WRITABLE)
}

/// A file's header, and its tensors in order of name. Every number in them is finite.
pub(super) fn read<H: DeserializeOwned>(bytes: &[u8]) -> Result<(H, Vec<Tensor>), ModelError> {
    let unreadable = |cause| ModelError(format!("it is not a whole safetensors file ({cause})"));
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let text = metadata.metadata().as_ref().and_then(|entries| entries.get(KEY));
    let text = text.ok_or_else(|| ModelError("it is a safetensors file, but not one of fairboard's".to_owned()))?;
    let envelope: Envelope = serde_json::from_str(text).map_err(ModelError::damaged)?;
    if envelope.format != FORMAT {
        return Err(ModelError(format!("it has format {}, and this version reads format {FORMAT}", envelope.format)));
    }
    let mut views = SafeTensors::deserialize(bytes).map_err(unreadable)?.tensors();
    if checksum(&envelope.content, &mut views) != envelope.checksum {
        return Err(ModelError::damaged("its checksum is wrong"));
    }
    let tensors = views.into_iter().map(|(name, view)| {
        let numbers: Vec<f32> = view.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        if view.dtype() != Dtype::F32 || !numbers.iter().all(|number| number.is_finite()) {
            return Err(ModelError::damaged("a tensor holds something other than finite 32-bit floats"));
        }
        Ok(Tensor { name, shape: view.shape().to_vec(), numbers })
    });
    let header = serde_json::from_value(Value::Object(envelope.content)).map_err(ModelError::damaged)?;
    Ok((header, tensors.collect::<Result<_, _>>()?))
}
