"""Record live R's results on the shipped data, for installs that have no R."""

from larscheck.conformance.datasets import shipped
from larscheck.conformance.run import compare_all
from larscheck.conformance.witness import RECORDING, Recorder
from larsref.output import write_whole

if __name__ == "__main__":
    recorder = Recorder()
    compare_all(shipped(), recorder)
    write_whole(RECORDING, recorder.dump())
