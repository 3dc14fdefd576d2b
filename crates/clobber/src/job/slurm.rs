//! The Slurm array script of a job.

use std::path::Path;

/// The text as one word of the shell.
pub(super) fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "/._-".contains(symbol);
    if text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Both paths are absolute.
pub(super) fn script(program: &Path, folder: &Path, parts: usize) -> String {
    let (program, folder, last) = (quoted(program), quoted(folder), parts - 1);
    format!(
        r#"#!/bin/sh
#SBATCH --job-name=clobber
#SBATCH --array=0-{last}
#SBATCH --output=clobber-%A-%a.log
#SBATCH --signal=B:TERM@120

# Runs each part of the latest round. Give sbatch what one part may use, such as
#     --cpus-per-task=8 --mem=32G --time=12:00:00
# A part that runs out of time saves its work, and resumes when this script is submitted again.
# CLOBBER and CLOBBER_JOB replace the two paths.

program={program}
folder={folder}

cpus=${{SLURM_CPUS_PER_TASK:-1}}
megabytes=${{SLURM_MEM_PER_NODE:-$((${{SLURM_MEM_PER_CPU:-0}} * cpus))}}
set -- --part "$SLURM_ARRAY_TASK_ID" --threads "$cpus"
if [ "$megabytes" -ge 64 ]; then
    set -- "$@" --memory "$((megabytes * 9 / 10))MiB"
fi
exec "${{CLOBBER:-$program}}" job run "${{CLOBBER_JOB:-$folder}}" "$@"
"#
    )
}
