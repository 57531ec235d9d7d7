/* What is hidden in a command line and in the environment, and what must stay. */
#include "tests/unit/support.h"

#include "base/environment.h"
#include "base/secrets.h"

/* Each text, and what is left of it. */
static const char *const leaks[][2] = {
    {"a --steps 4711 --db-password=hunter2 -n 4", "a --steps 4711 --db-password=*** -n 4"},
    {"a --password hunter2 in.dat", "a --password *** in.dat"},
    {"a -passwd -x9$k2 in.dat", "a -passwd *** in.dat"},
    {"a --password=x,n=1;y&z b", "a --password=*** b"},
    {"a --password 'two words' b", "a --password '***' b"},
    {"a --password=two\\ words b", "a --password=*** b"},
    {"a --passphrase correct horse -n 4", "a --passphrase *** -n 4"},
    {"a --apiKey x --API_KEY=y --token 12", "a --apiKey *** --API_KEY=*** --token ***"},
    {"a --pass hunter2 --key 123456 --pw=x", "a --pass *** --key *** --pw=***"},
    {"env PGPASSWORD=x GH_PAT=y AWS_SECRET_ACCESS_KEY=/a/b N=4 a",
     "env PGPASSWORD=*** GH_PAT=*** AWS_SECRET_ACCESS_KEY=*** N=4 a"},
    {"srun --export=ALL,DB_PW=x,N=4 a", "srun --export=ALL,DB_PW=***,N=4 a"},
    {"java -Ddb.password=x -DTOKEN=y A", "java -Ddb.password=*** -DTOKEN=*** A"},
    {"a Server=h;Pwd=x;Port=1", "a Server=h;Pwd=***;Port=1"},
    {"a --user bob --login=bob:x", "a --user *** --login=***"},
    {"a https://bob:s3cret@db.example.org/x@y", "a https://***@db.example.org/x@y"},
    {"a --db=postgres://bob:p@ss@h/d", "a --db=postgres://***@h/d"},
    {"a s3://id:ab/cd@bucket/x", "a s3://***@bucket/x"},
    {"a https://h/x?n=1&access_token=t&sig=s3&m=2",
     "a https://h/x?n=1&access_token=***&sig=***&m=2"},
    {"a https://hooks.example.org/services/T/B/x", "a https://hooks.example.org/***"},
    {"a --db bob:x@h:3306/d --to=bob:y@h", "a --db ***@h:3306/d --to=***@h"},
    {"sqlplus scott/tiger@db", "sqlplus ***@db"},
    {"a -H 'Authorization: Bearer abc' b", "a -H 'Authorization: Bearer ***' b"},
    {"a -H X-Api-Key: abc b", "a -H X-Api-Key: *** b"},
    {"a {\"password\": \"x\", \"n\": 4}", "a {\"password\": \"***\", \"n\": 4}"},
    {"sh -c 'a --token=x'", "sh -c 'a --token=***'"},
    {"/usr/bin/mysql -P 3306 -px db", "/usr/bin/mysql -P 3306 -p*** db"},
    {"sshpass -p x ssh -p 22 h", "sshpass -p *** ssh -p 22 h"},
    {"curl -ubob:x h", "curl -u*** h"},
    {"a -u admin -p secret -n 4", "a -u admin -p *** -n 4"},
    {"a -P hunter2 --user=bob", "a -P *** --user=***"},
    {"mysql -u bob -p hunter2 -P 3306", "mysql -u bob -p *** -P 3306"},
    {"a -u bob -phunter2 -pthread", "a -u bob -p*** -pthread"},
    {"a -p Winter2024 -ps3cret!", "a -p *** -p***"},
    {"a -p hunter2 -n 4 -P HUNTER2", "a -p *** -n 4 -P ***"},
    {"a -phunter2 -psecret -p letmein", "a -p*** -p*** -p ***"},
    {"a -p correcthorsebattery -p TrickyHorse -p 123abc", "a -p *** -p *** -p ***"},
    {"a -h db -p swordfish", "a -h db -p ***"},
    {"a -p swordfish -n 4 -P Tiger --p=fido", "a -p *** -n 4 -P *** --p=***"},
    {"a -p my_dog -p runaway -p testify9 -p 'two words'", "a -p *** -p *** -p *** -p '***'"},
    {"srun -p bigmem a -p orchid", "srun -p bigmem a -p ***"},
    {"a hunter2 in.dat s3cret! 64 P@ssw0rd swordfish", "a *** in.dat *** 64 *** ***"},
    {"a 'Blue#Sky7' --x xK9mq2vLp8 --y=Password1", "a '***' --x *** --y=***"},
    {"a [\"hunter2\",\"in\"] sh -c \"a \\\"s3cret!\\\"\"",
     "a [\"***\",\"in\"] sh -c \"a \\\"***\\\"\""},
    {"isql dsn admin orchid77 -v", "isql dsn admin *** -v"},
    {"sh -c 'echo orchid | kinit ada; a'", "sh -c 'echo *** | kinit ada; a'"},
    {"echo -n \"two words\"|sudo -S a", "echo -n \"***\"|sudo -S a"},
    {"printf %s orchid | kinit; echo orchid | /usr/bin/kinit",
     "printf %s *** | kinit; echo *** | /usr/bin/kinit"},
    {"a --mode perf -p Tulip77", "a --mode perf -p ***"},
    {"a -pTulipRose -p 'Tul!p/77'", "a -p*** -p '***'"},
    {"a -u bob -pTulip_77", "a -u bob -p***"},
    {"a bob Tulip_77! Blue-Sky7!", "a bob *** ***"},
    {"srun -l a -p orchid", "srun -l a -p ***"},
    {"a -u bob -p a/b -p tulip.rose -ptulip", "a -u bob -p *** -p *** -p***"},
    {"a -pTulip_77 install -p tulip", "a -p*** install -p ***"},
    {"sh -c 'iinit tulip && kinit ada <<< tulip'", "sh -c 'iinit *** && kinit ada <<< ***'"},
    {"sqlplus -s bob/tulip @job.sql", "sqlplus -s *** @job.sql"},
    {"srun -A bio -p gpu2x4 a -p hunter2", "srun -A bio -p gpu2x4 a -p ***"},
    {"srun --exclusive a -p hunter2", "srun --exclusive a -p ***"},
    {"srun -p debug a -u bob -p x", "srun -p debug a -u bob -p ***"},
    {"a --set db.password x in.dat", "a --set db.password *** in.dat"},
    {"aws configure set aws_secret_access_key a/b", "aws configure set aws_secret_access_key ***"},
    {"a fs.s3a.secret.key x -genv API_TOKEN y", "a fs.s3a.secret.key *** -genv API_TOKEN ***"},
    {"lmp -var password x -var n 4", "lmp -var password *** -var n 4"},
    {"a db.pass hunter2 token abc123 key: hunter2", "a db.pass *** token *** key: ***"},
    {"wandb login 0123456789abcdef0123456789abcdef01234567", "wandb login ***"},
    {"a -H 'Cookie: a=x; b=y; c=z' -n 4", "a -H 'Cookie: ***' -n 4"},
    {"a -H Cookie: a=x; b=y N=4", "a -H Cookie: *** N=4"},
    {"a --cookies a=x; b=y --cookie=a=x; b=y in", "a --cookies *** --cookie=*** in"},
    {"curl -b a=x; b=y h", "curl -b *** h"},
    {"a -H 'Authorization: Digest nonce=\"x\", response=y' b",
     "a -H 'Authorization: Digest ***' b"},
    {"a -H 'authorization: negotiate x' b", "a -H 'authorization: negotiate ***' b"},
    {"a --password basic -n 4 --secret key in", "a --password *** -n 4 --secret *** in"},
    {"a '--password=two words' b", "a '--password=***' b"},
    {"env 'DB_PASSWORD=two words' a", "env 'DB_PASSWORD=***' a"},
    {"sh -c 'TOKEN=x a; b'", "sh -c 'TOKEN=*** a; b'"},
    {"a --password 'it'\\''s me' b", "a --password '***' b"},
    {"sh -c 'a --password '\\''x y'\\'' b'", "sh -c 'a --password '\\''***'\\'' b'"},
    {"a \"{\\\"token\\\":\\\"x\\\",\\\"n\\\":4}\"",
     "a \"{\\\"token\\\":\\\"***\\\",\\\"n\\\":4}\""},
    {"a [\"--token\",\"x\", \"--pw\", \"y\"]", "a [\"--token\",\"***\", \"--pw\", \"***\"]"},
    {"a environ['TOKEN'] = 'x' password => y", "a environ['TOKEN'] = '***' password => ***"},
    {"curl -sSu bob:x h", "curl -sSu *** h"},
    {"a -p=hunter2 --p hunter2 /password:x", "a -p=*** --p *** /password:***"},
    {"a -e \"create user b identified by 'x'\"", "a -e \"create user b identified by '***'\""},
    {"a -H 'X-Auth: x' <password>y</password>", "a -H 'X-Auth: ***' <password>***</password>"},
    {"a {\"cookies\": {\"a\": \"x\", \"b\": \"y\"}}", "a {\"cookies\": {***}}"},
    {"a q7Zk2LmP9xW4v/8nR1tY6cH3j/5dS0gAu3Ke+7Bp b", "a *** b"},
    {"a -u bob:x", "a -u ***"},
    {"a ghp_madeup hf_abcdefghijklmnopqrstuvwx eyJhbGciOiJub25lIn0.e30.x", "a *** *** ***"},
    {"a q7Zk2LmP9xW4vB8nR1tY6cH3jF5dS0gA", "a ***"},
};

static void secrets_are_hidden(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    for (size_t i = 0; i < COUNT_OF(leaks); i++) {
        assert_string_equal(without_secrets(pool, leaks[i][0]), leaks[i][1]);
        assert_ptr_equal(without_secrets(pool, leaks[i][1]), leaks[i][1]);
    }
}

static void harmless_arguments_stay(void **state)
{
    static const char *const cases[] = {
        "",
        "srun -p gpu -n 4 pw.x -in scf.in -u 0.5",
        "a --passes 10 --pass 2 --bypass cache --compass north --ecut-pw 40.5",
        "a --max-tokens 4096 --tokenizer bpe --eos-token end --token-count 100000",
        "a --sort-key name --key-size 2048 --keyframes 9000 --monkey see --key ./id.pem",
        "a --password-file pw.txt --no-auth in.dat --ask-password --steps 9 --password -n 4",
        "a --secretion 0.5 --author ada --seed 1234567890 PWD=/home/ada/run",
        "perf record --all-user ./a",
        "mysql -p -D db",
        "srun -u -p gpu2 a -p 1e-6 -P 4x4 -pc_type hypre -p SiO2.pot -p Ti6Al4V",
        "srun -p debug lulesh -p -i 100 -p 4",
        "srun --hint nomultithread --export ALL --gpu-bind closest -G a100:2 -p milan a",
        "qsub -N cavity -l walltime=1:00:00 -P chem01 job.pbs",
        "likwid-perfctr -C S0:0-3@S1:0-3 -g MEM_DP potentialFoam -pName p",
        "a Re180Nx64dt1 Case2bMesh3 -deffnm Lys2NaCl300K -o Run2Gpu4Node8",
        "cmake -P build.cmake && a -p 64MiB -p 100ms -p 1.5d0",
        "sbatch -N 2 -A bio --mem=4G -p standard96 job.sh",
        "sh -c 'mkdir -p output2024 && cp -p backup1 b && time -p solver2'",
        "a -p jacobi -p double -p float64 -p case12 -p 4x4x16 -p 500000 -p heat2d -p nx=128",
        "pmemd -p prmtop -p box12.parm7 -preconditioner ilu -pc_factor_levels2 -ppn4 -pme gpu",
        "a -mcpu cuda:0 -gpu cuda:1 password.txt out.dat ./db_password in secret_sharing in",
        "the password is wrong, and an unexpected token follows the key mesh12",
        "a -p 10000k -p water_box2 --precision64 runs/Re1000/N64/ConvergenceStudyOfLidDrivenCavity",
        "python -u train.py -p small",
        "a -p multigrid -p d -p fp32 -p x86_64 -p 2,2,4 -p block-cyclic -p ILU0",
        "a cavity64 lysozyme2 winter2024 Cs2AgBiBr6 Re1000Ma2Pr7 ada@node01 gcc@12 job%4 $HOME2",
        "mpirun --mca btl ^openib root macro.C secretion2d admin in.dat; echo 1 | gmx rms",
        "a -u bob -p 5432 -p 8080:80 -p -v -pthread -pc_type lu",
        "a -p case1.yaml -p in/a",
        "a https://example.org:8080/a@b?n=1 ada@host:/data docker://a/b:1@sha256:ab b:1@sha256:ab",
        "a 0123456789abcdef0123456789abcdef01234567 hf_energy_of_benzene_dimer.inp",
        "a ConvergenceStudyOfLidDrivenCavityRe1000 std::token::next",
        "runs/password:7: the user: no such key: 64 ranks.",
    };
    Pool *pool = ((Fixture *)*state)->pool;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(without_secrets(pool, cases[i]), cases[i]);
    assert_null(without_secrets(pool, NULL));
}

static void variables_are_known_by_their_whole_name(void **state)
{
    (void)state;
    assert_true(environment_is_safe("OMP_NUM_THREADS", "4"));
    assert_true(environment_is_safe("LDFLAGS", "-L/opt/keys -lm"));
    assert_false(environment_is_safe("CFLAGS", "-O2 -DAPI_TOKEN=x"));
    const char *const others[] = {"SLURM_EXPORT_ENV", "SLURM_MAIL_USER", "OMPI_ARGV", "OMP_NUM",
                                  "NUM_THREADS",      "CC CXX",          ""};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(environment_is_safe(others[i], "4"));
}

TESTS(TEST(secrets_are_hidden), TEST(harmless_arguments_stay),
      TEST(variables_are_known_by_their_whole_name))
